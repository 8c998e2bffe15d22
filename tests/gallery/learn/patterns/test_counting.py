import pytest
from django.core.management import call_command
from gallery.hosting.jobs import jobs

from gallery.learn.patterns import counting
from gallery.learn.patterns.counting import load, path_of, refresh
from puzzles import stocking
from puzzles.catalogue import Shelf
from puzzles.models import Puzzle, Series
from puzzles.publishing import publish
from solver.minesweeper.patterns.counts import Counts
from solver.minesweeper.patterns.proofs import Batch
from tests.playing import generated, stocked

SERIES = "minesweeper/9x9-20"


def from_scratch(series):
    counts = Counts()
    entries = Shelf(series).entries(range(1, series.count + 1))
    counts.add(Batch.of([entry.puzzle for entry in entries]))
    return counts


@pytest.fixture
def batches(monkeypatch):
    """The size of each batch of boards that is counted."""
    sizes, add = [], Counts.add
    monkeypatch.setattr(
        Counts, "add", lambda self, new: sizes.append(len(new.starts)) or add(self, new)
    )
    return sizes


def test_only_new_boards_are_counted_as_a_series_grows(db, batches):
    stocked(SERIES, 5)
    refresh()
    refresh()
    series = stocked(SERIES, 12)
    call_command("count_patterns")
    assert batches == [5, 7]
    assert load(series).counts == from_scratch(series)


def test_a_start_and_a_running_server_both_count(mines):
    stocking.stocked.send(sender=Series)
    assert load(mines).counts == from_scratch(mines)
    assert f"{refresh.__module__}.refresh" in [job.function for job in jobs()]


@pytest.mark.parametrize("damage", [b"", b"{", b"[]", b'{"stamp": "0/old"}', b"\xff"])
def test_a_damaged_file_is_ignored_and_then_replaced(client, db, damage):
    series = stocked(SERIES, 5)
    refresh()
    path_of(series).write_bytes(damage)
    assert "0 of the catalogue’s 5 boards" in client.get("/patterns/").text
    refresh()
    assert load(series).counts == from_scratch(series)


def test_boards_that_a_restored_database_numbers_differently_are_counted_again(db):
    puzzles = generated(SERIES, 9)
    publish(puzzles[:5])
    refresh()
    Puzzle.objects.filter(number__gt=3).delete()
    Series.objects.update(count=3)
    series = publish(puzzles[5:])[-1].series
    refresh()
    assert load(series).counts == from_scratch(series)


def test_a_huge_series_is_sampled_and_the_page_says_so(client, mines, monkeypatch):
    monkeypatch.setattr(counting, "MOST_COUNTED", 1000)
    refresh()
    assert "1,000 of the catalogue’s 3,324 boards" in client.get("/patterns/").text
