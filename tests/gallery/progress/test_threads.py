"""The requests of one process run on many threads, and share what it keeps in memory."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import pytest
from django.db import connection, transaction

from gallery.progress import ledgers
from gallery.progress.standing import Standing
from puzzles import stores
from puzzles.catalogue import Shelf
from tests.playing import stocked

THREADS = 6


def at_once(work):
    """What each thread makes of its own number, when all begin together."""
    barrier = Barrier(THREADS)

    def run(thread):
        barrier.wait()
        try:
            return work(thread)
        finally:
            connection.close()

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


@transaction.atomic
def solve_for_the_crowd(series, numbers):
    ledgers.append(ledgers.crowd_ledger(series.pk), numbers)


def test_a_request_s_view_of_the_crowd_stays_as_it_was_when_another_reads_on(mines):
    solve_for_the_crowd(mines, [1])
    earlier = Standing(Shelf(mines), None).nobody
    solve_for_the_crowd(mines, [2])
    later = Standing(Shelf(mines), None).nobody
    assert earlier.holds(np.array([1, 2, 3])).tolist() == [False, True, True]
    assert later.holds(np.array([1, 2, 3])).tolist() == [False, False, True]


@pytest.mark.django_db(transaction=True)
def test_counts_and_members_agree_while_other_threads_add_solves(mines):
    def solve_and_read(thread):
        for number in range(thread + 1, 10 * THREADS + 1, THREADS):
            solve_for_the_crowd(mines, [number])
            standing = Standing(Shelf(mines), None)
            left = standing.shelf.select(among=standing.nobody)
            assert number not in left
            assert len(left) == len(left[:]) == mines.count - len(standing.anyone)

    at_once(solve_and_read)
    standing = Standing(Shelf(mines), None)
    assert standing.shelf.select(among=standing.nobody)[:1] == [10 * THREADS + 1]


@pytest.mark.django_db(transaction=True)
def test_threads_map_a_census_once_and_read_each_row_once(mines, monkeypatch):
    rows = stocked("nonogram/10x10")
    rows.refresh_from_db()
    monkeypatch.setattr(stores, "_maps", {})
    assert len(set(at_once(lambda thread: Shelf(mines).index))) == 1
    assert at_once(lambda thread: len(Shelf(rows).index)) == [3] * THREADS
