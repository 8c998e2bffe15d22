import pytest
from django.core.management import call_command

from gallery.hosting import tasks
from gallery.learn.patterns import counting
from gallery.learn.patterns.counting import load, path_of, refresh
from puzzles import stocking
from puzzles.catalogue import Shelf
from puzzles.models import Gap, Series
from solver.minesweeper.patterns.counts import Counts
from solver.minesweeper.patterns.proofs import Batch
from tests.playing import stocked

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
        Counts,
        "add",
        lambda self, new, *rest: sizes.append(len(new.starts)) or add(self, new, *rest),
    )
    return sizes


def test_only_new_boards_are_counted_as_a_series_grows(db, batches):
    stocked(SERIES, 5)
    refresh()
    refresh()
    series = stocked(SERIES, 12)
    call_command("count_patterns")
    assert batches == [5, 7]
    assert load(series) == from_scratch(series)


def test_a_start_and_a_running_server_both_count(mines):
    stocking.stocked.send(sender=Series)
    assert load(mines) == from_scratch(mines)
    path_of(mines).unlink()
    tasks.count_patterns.call_local()
    assert load(mines) == from_scratch(mines)


@pytest.mark.parametrize("damage", [b"", b"{", b"[]", b'{"stamp": "0/old"}', b"\xff"])
def test_a_damaged_file_is_ignored_and_then_replaced(client, db, damage):
    series = stocked(SERIES, 5)
    refresh()
    path_of(series).write_bytes(damage)
    assert "0 of the catalogue’s 5 boards" in client.get("/patterns/shapes/").text
    refresh()
    assert load(series) == from_scratch(series)


def test_examples_keep_their_numbers_across_a_gap(db):
    stocked(SERIES, 3)
    refresh()
    Gap.objects.create(length=1000)
    series = stocked(SERIES, 9)
    refresh()
    named = {example.number for kept in load(series).by_shape.values() for example in kept}
    assert named == {1, 2, 3, *range(1004, 1010)}


def test_a_huge_series_is_sampled_and_the_page_says_so(client, mines, monkeypatch):
    monkeypatch.setattr(counting, "MOST_COUNTED", 1000)
    refresh()
    assert "1,000 of the catalogue’s 3,324 boards" in client.get("/patterns/shapes/").text
