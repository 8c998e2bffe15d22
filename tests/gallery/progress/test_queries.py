"""A win is the commonest write, and keeps other writers waiting."""

import json
import re
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gallery.play.help import help_in
from gallery.play.models import Attempt
from gallery.progress.solves import record_solve
from tests.community import member, solve
from tests.playing import entry_of, win, winning_moves


@pytest.mark.parametrize(
    ("number", "queries"), [(1, 4), (2, 9), (3, 10)], ids=["again", "after another", "first"]
)
def test_a_solve_takes_few_queries(nonograms, django_assert_num_queries, number, queries):
    solve(member("bob"), nonograms, 2)
    attempt = Attempt.objects.get(pk=solve(member("ada"), nonograms, 1).pk)
    attempt.number, had = number, help_in(attempt)
    with django_assert_num_queries(queries):
        record_solve(attempt, had)


def test_a_first_win_is_recorded_rated_and_reported_in_few_queries(db, client, series):
    win(client, entry_of(series, 1))
    with CaptureQueriesContext(connection) as queries:
        response = win(client, entry_of(series, 2))
    assert "You are the first to solve this puzzle." in response.text
    tables = re.compile('"(progress|ratings|training|rankings)_')
    assert sum(bool(tables.search(query["sql"])) for query in queries) <= 20


@pytest.mark.django_db(transaction=True)
def test_a_delivered_win_waits_for_the_disk_once(client, nonograms):
    def deliver(number):
        entry = entry_of(nonograms, number)
        moves = winning_moves(entry.game, entry.puzzle)
        game = {"id": str(uuid4()), "subject": entry.address, "first": 0, "moves": moves}
        game["goes_on"] = True
        with CaptureQueriesContext(connection) as queries:
            answer = client.post("/attempts/", {"games": json.dumps([game])}, follow=True)
        assert 'data-outcome="won"' in answer.text
        assert "Solved" not in answer.text
        return [query["sql"].split()[0] for query in queries]

    deliver(1)
    verbs = deliver(2)
    outside = verbs[: verbs.index("BEGIN")] + verbs[verbs.index("COMMIT") + 1 :]
    assert set(outside) == {"SELECT"}
    assert len(verbs) <= 26
