import pytest
from django.db import connection

from gallery.learn.tutorial.newcomers import is_new_to
from gallery.play.models import Attempt
from gallery.players.models import Player
from solver.games import GAMES


def instructions_in(ask):
    """SQLite's own count of its work, which no busy machine changes."""
    run = []
    connection.connection.set_progress_handler(lambda: run.append(1), 1)
    try:
        ask()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(run)


@pytest.mark.django_db
@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's instructions.")
def test_wins_at_one_game_are_not_searched_for_a_win_at_another():
    player, wins = Player.objects.create(), 500
    won = {"player": player, "kind": "minesweeper", "record": {}, "outcome": "won"}
    Attempt.objects.bulk_create(
        Attempt(subject=f"minesweeper/5x5/{number + 1}", **won) for number in range(wins)
    )
    assert not is_new_to(GAMES["minesweeper"], player)
    assert is_new_to(GAMES["nonogram"], player)
    assert 0 < instructions_in(lambda: is_new_to(GAMES["nonogram"], player)) < wins
