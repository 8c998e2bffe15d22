"""A win is the commonest write, and keeps other writers waiting."""

import pytest

from gallery.play.models import Attempt
from gallery.play.referee import Help
from gallery.progress.solves import record_solve
from tests.community import member, solve
from tests.playing import entry_of, send, win, winning_moves


@pytest.mark.parametrize(
    ("number", "queries"), [(1, 1), (2, 11), (3, 14)], ids=["again", "after another", "first"]
)
def test_a_solve_takes_few_queries(nonograms, django_assert_num_queries, number, queries):
    solve(member("bob"), nonograms, 2)
    attempt = Attempt.objects.get(pk=solve(member("ada"), nonograms, 1).pk)
    attempt.number = number
    with django_assert_num_queries(queries):
        record_solve(attempt, Help(hints=0, walkthrough=False, spoiled=False))


def test_a_whole_game_in_one_request_takes_few_queries(
    client, series, django_assert_max_num_queries
):
    win(client, entry_of(series, 1))
    entry = entry_of(series, 2)
    moves = winning_moves(entry.game, entry.puzzle)
    with django_assert_max_num_queries(1):
        response = send(client, entry, moves)
    assert "You are the first to solve this puzzle." in response.text
