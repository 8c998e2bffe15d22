"""A win is the commonest write, and keeps other writers waiting."""

import pytest

from gallery.play.models import Attempt
from gallery.play.referee import Help
from gallery.progress.solves import record_solve
from tests.community import member, solve


@pytest.mark.parametrize(
    ("number", "queries"), [(1, 1), (2, 11), (3, 14)], ids=["again", "after another", "first"]
)
def test_a_solve_takes_few_queries(nonograms, django_assert_num_queries, number, queries):
    solve(member("bob"), nonograms, 2)
    win = Attempt.objects.get(pk=solve(member("ada"), nonograms, 1).pk)
    win.number = number
    with django_assert_num_queries(queries):
        record_solve(win, Help(hints=0, walkthrough=False, spoiled=False))
