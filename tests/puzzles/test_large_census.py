"""The 6x5, which has wide keys and kept shards just as the 6x6 does."""

import os
import subprocess
import sys
import time

import pytest

from puzzles.catalogue import Shelf
from puzzles.index.files import CensusFiles
from puzzles.models import Series
from puzzles.publishing import census_series, publish
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET
from solver.games import GAMES
from solver.generation.vetting import vet
from tests.commands import ROOT, run
from tests.exporting import records
from tests.playing import win

GAME, SIZE, COUNT = GAMES["minesweeper"], Size(6, 5), 6_861_851
BY_DEPTH = [981_483, 4_832_580, 876_296, 126_898, 35_938, 7_980, 632, 44]


@pytest.fixture
def large(db):
    return census_series(GAME, SIZE)


@pytest.mark.parametrize(
    ("slug", "is_census", "effort"),
    [
        ("minesweeper/6x6", True, "depth"),
        ("minesweeper/6x5", True, "depth"),
        ("minesweeper/5x5", True, "depth"),
        ("minesweeper/6x6-8", False, "rounds"),
        ("nonogram/6x5", False, "rounds"),
        ("nonogram/6x6", False, "rounds"),
    ],
)
def test_released_series_of_these_sizes_stay_rows(slug, is_census, effort):
    kind, shape = slug.split("/")
    series = Series(kind=kind, shape=shape)
    assert (series.is_census, series.effort_name) == (is_census, effort)


@pytest.mark.slow
def test_a_killed_count_is_resumed_and_added(db, settings, tmp_path):
    environment = {"FOOTHOLD_DATA": str(tmp_path), "DJANGO_SETTINGS_MODULE": "gallery.settings"}
    command = [sys.executable, "manage.py", "census", "minesweeper", "6x5", "--jobs=1"]
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | environment) as process:
        while not (kept := list(tmp_path.glob("index/*/*/*.npz"))):
            assert process.poll() is None
            time.sleep(0.05)
        process.kill()
    # A link shows whether the shard is written again, which replaces its file.
    os.link(kept[0], tmp_path / "first")
    settings.INDEX_DIR = tmp_path / "index"
    counted = run("census minesweeper 6x5 --json --jobs 1")
    assert kept[0].samefile(tmp_path / "first")
    assert not Series.objects.exists()
    assert list(counted.records[0]["by_depth"].values()) == BY_DEPTH

    added = run("census minesweeper 6x5 --json --add")
    assert (added.out, added.last_message) == (counted.out, "The series is at /minesweeper/6x5/")
    assert Series.objects.get().count == COUNT
    assert CensusFiles(GAME, SIZE).is_sound(thorough=True)
    assert not list(tmp_path.glob("index/*/*/*.npz"))


@pytest.mark.slow
def test_it_is_browsed_played_exported_and_verified_like_any_other(client, large):
    shelf = Shelf(large)
    last = shelf.entry(COUNT)
    wall = client.get("/minesweeper/6x5/", {"page": -(-COUNT // 30)})
    assert wall.context["stretch"].cards[-1].entry.number == COUNT
    assert shelf.store.number_of(last.puzzle) == COUNT
    win(client, last)

    deepest = records(large, "--sort", "hardest", "--limit", "45")
    assert [record["depth"] for record in deepest] == [8] * 44 + [7]
    for record, entry in zip(deepest, shelf.entries([r["number"] for r in deepest]), strict=True):
        assert GAME.read(record) == entry.puzzle
    assert run("verify minesweeper/6x5 --sample 100 --jobs 1").status == 0

    (published,) = publish([vet(last.puzzle.record(), COMMAND_BUDGET)])
    assert published.address == f"minesweeper/6x5-{last.puzzle.mines}/1"
