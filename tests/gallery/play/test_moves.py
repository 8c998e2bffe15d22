import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from gallery.play import referee
from gallery.play.help import help_had
from gallery.play.models import Attempt
from gallery.players.models import Player
from gallery.progress.models import Solve
from puzzles.models import Curation
from solver.core.grid import cell_name
from solver.core.play import Move
from solver.minesweeper.puzzle import Minefield
from tests.playing import HTMX, attempt_in, entry_of, onto_a_mine, send, win, winning_moves

FILLS = [Move("fill", 0, column) for column in range(4)]


@pytest.fixture
def nonogram(nonograms):
    return entry_of(nonograms)


@pytest.fixture
def minefield(mines):
    return entry_of(mines)


def post(client, action, **data):
    attempt = Attempt.objects.get(current=True)
    return client.post(f"/attempts/{attempt.pk}/{action}/", data, headers=HTMX)


def test_a_win_is_decided_by_the_server_and_recorded_once(client, series):
    entry = entry_of(series)
    assert "Pure logic" in win(client, entry).text
    post(client, "restart")
    win(client, entry)
    solve = Solve.objects.get()
    assert (solve.address, solve.first, solve.pure) == (entry.address, True, True)


def test_a_game_is_still_there_after_a_reload(client, nonogram):
    send(client, nonogram, FILLS[:2])
    assert 'data-view="##??????????????"' in client.get(nonogram.get_absolute_url()).text


def test_a_repeated_batch_applies_once_and_gets_the_current_state(client, nonogram):
    send(client, nonogram, FILLS[:1])
    send(client, nonogram, [Move("clear", 0, 0)], first=1)
    response = send(client, nonogram, FILLS[:1])
    assert (response.status_code, attempt_in(response).view) == (200, "?" * 16)
    assert Attempt.objects.get().move_count == 2


def test_a_batch_that_overlaps_applies_only_what_is_new(client, nonogram):
    send(client, nonogram, FILLS[:2])
    send(client, nonogram, FILLS[1:3], first=1)
    assert Attempt.objects.get().moves == FILLS[:3]


@pytest.mark.parametrize("first", [0, 2], ids=["conflict", "gap"])
def test_a_batch_out_of_order_gets_a_409_with_the_game_as_it_is(client, nonogram, first):
    send(client, nonogram, FILLS[:1])
    response = send(client, nonogram, FILLS[1:], first)
    assert (response.status_code, 'data-count="1"' in response.text) == (409, True)
    assert Attempt.objects.get().moves == FILLS[:1]


def test_a_first_batch_with_a_gap_makes_no_guest(client, nonogram):
    assert send(client, nonogram, FILLS, first=3).status_code == 409
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    "moves",
    [
        "",
        "{}",
        "[[",
        "[" * 3000,
        '[["fill", 0]]',
        '[["fill", "0", 0]]',
        '[["fill", true, 0]]',
        '[["fill", 0, 0], ["fill", 4, 0]]',
        '[["fill", -1, 0]]',
        '[["fill", 1e400, 0]]',
        '[["reveal", 0, 0]]',
        '[["\\u0000\\ud800", 0, 0]]',
        json.dumps([["fill", 0, 0]] * 201),
    ],
)
def test_a_malformed_batch_changes_nothing(client, nonogram, moves):
    batch = {"first": 0, "moves": moves}
    assert client.post(nonogram.get_absolute_url() + "moves/", batch).status_code == 400
    assert not Player.objects.exists()
    send(client, nonogram, [])
    assert post(client, "moves", **batch).status_code == 400
    assert Attempt.objects.get().move_count == 0


@pytest.mark.parametrize("action", ["moves", "restart", "hint", "why"])
def test_someone_else_cannot_touch_a_game(client, nonogram, ada, action):
    send(client, nonogram, FILLS[:1])
    before = list(Attempt.objects.values())
    outsider = Client()
    assert post(outsider, action, first=1, moves="[]").status_code == 404
    outsider.force_login(ada)
    Player.objects.create(user=ada)
    assert post(outsider, action, first=1, moves="[]").status_code == 404
    assert list(Attempt.objects.values()) == before


@pytest.mark.parametrize("action", ["moves", "restart", "hint"])
def test_a_game_at_a_hidden_puzzle_waits_until_it_is_back(client, nonogram, action):
    send(client, nonogram, FILLS[:1])
    curation = Curation.objects.create(series=nonogram.series, number=1, hidden=True)
    response = post(client, action, first=1, moves="[]")
    assert (response.status_code, "taken off the site" in response.text) == (404, True)
    curation.delete()
    assert post(client, action, first=1, moves="[]").status_code == 200


def test_a_game_at_a_hidden_puzzle_has_no_replay(client, nonogram):
    attempt = attempt_in(win(client, nonogram))
    Curation.objects.create(series=nonogram.series, number=1, hidden=True)
    assert client.get(f"/attempts/{attempt.pk}/replay/").status_code == 404


def test_moves_that_come_after_the_end_are_not_played(client, minefield):
    batch = [onto_a_mine(minefield.puzzle), *winning_moves(minefield.game, minefield.puzzle)]
    assert [send(client, minefield, batch).status_code for _ in range(2)] == [200, 200]
    assert send(client, minefield, batch[1:], first=1).status_code == 409
    assert Attempt.objects.values_list("outcome", "move_count").get() == ("lost", 1)


def test_a_loss_shows_only_the_mine_that_was_hit_and_if_asked_why_and_what_else(client, minefield):
    response = send(client, minefield, [onto_a_mine(minefield.puzzle)])
    view = re.search('data-view="(.*?)"', response.text)[1]
    assert (view.count("X"), set(view) - set("012345678HX")) == (1, set())
    assert "data-moves=" not in response.text
    name, url = (
        cell_name(*onto_a_mine(minefield.puzzle)[1:]),
        f"/attempts/{attempt_in(response).pk}/why/",
    )
    why = client.post(url)
    assert name in why.context["hint"].look
    assert f'data-before="{minefield.game.rules.start(minefield.puzzle)}"' in why.text
    assert "Instead, you could have played" in client.post(url, {"instead": 1}).text
    client.post(url)
    assert (
        str(help_had(attempt_in(response).player_id, minefield.address)) == "2 steps from a review"
    )


def test_trying_again_twice_begins_one_new_attempt_and_closes_the_old(client, minefield):
    send(client, minefield, [onto_a_mine(minefield.puzzle)])
    old = Attempt.objects.get()
    for _ in range(2):
        response = client.post(f"/attempts/{old.pk}/restart/", headers=HTMX)
    fresh = attempt_in(response)
    assert (fresh.ordinal, fresh.view) == (2, minefield.game.rules.start(minefield.puzzle))
    assert Attempt.objects.count() == 2
    stale = client.post(f"/attempts/{old.pk}/moves/", {"first": 1, "moves": "[]"})
    assert (stale.status_code, attempt_in(stale)) == (409, fresh)


def test_a_hint_in_an_earlier_attempt_still_counts_as_help(client, minefield):
    send(client, minefield, [])
    assert "data-clues" in post(client, "hint").text
    post(client, "restart")
    assert "Pure logic" not in win(client, minefield).text
    assert Solve.objects.values_list("helped", "pure").get() == (True, False)


def test_checking_a_batch_does_not_cascade_for_each_of_its_moves(client, db, monkeypatch):
    cascades = []
    monkeypatch.setattr(Minefield, "cascade", lambda self, cell: cascades.append(cell) or [])
    batch = {"first": 1, "moves": json.dumps([["reveal", 50, 50]] * 200)}
    assert client.post("/play/classic/100x100-1/moves/", batch).status_code == 409
    assert len(cascades) <= 2


def test_a_game_has_a_limit_of_moves(client, nonogram, monkeypatch):
    monkeypatch.setattr(referee, "MAX_MOVES", 3)
    response = send(client, nonogram, FILLS)
    assert (response.status_code, "limited to 3 moves" in response.text) == (400, True)


@pytest.mark.django_db(transaction=True)
def test_one_batch_sent_by_many_requests_at_once_applies_once(client, nonogram):
    send(client, nonogram, [])
    moves = winning_moves(nonogram.game, nonogram.puzzle)

    def race(attempt):
        try:
            return referee.play(attempt, 0, moves).attempt.outcome
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(race, [Attempt.objects.get() for _ in range(6)])) == {"won"}
    assert Attempt.objects.get().moves == moves
    assert Solve.objects.count() == 1
