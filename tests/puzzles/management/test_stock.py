from collections import Counter
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from puzzles import stocking
from puzzles.catalogue import find_series
from puzzles.index.files import CensusFiles
from puzzles.models import Curation, Puzzle, Series
from puzzles.pictures.emoji import chosen_emoji
from puzzles.pictures.stocking import chosen_icons
from puzzles.publishing import census_series
from puzzles.stocking import Plan, stocked
from solver.core.grid import Size
from solver.core.profile import Grade, Profile
from solver.games import GAMES
from solver.generation.recipe import Shape
from tests import playing
from tests.commands import run

BEGINNER = Plan("minesweeper", Shape(Size(9, 9), 10), "Beginner")


@pytest.fixture(autouse=True)
def small_catalogue(db, monkeypatch, settings, tmp_path):
    settings.INDEX_DIR = tmp_path
    monkeypatch.setattr(stocking, "PLANS", (BEGINNER, Plan("nonogram", Shape(Size(10, 10)))))
    monkeypatch.setattr(stocking, "CENSUS_SIZE", Size(3, 3))
    monkeypatch.setattr(stocking, "PUZZLES_A_SERIES", 40)
    monkeypatch.setattr(stocking, "PUZZLES_A_GRADE", 8)
    monkeypatch.setattr(stocking, "load_kernels", lambda shapes, jobs: None)
    monkeypatch.setattr("puzzles.pictures.stocking.chosen_icons", lambda: chosen_icons()[:2])
    monkeypatch.setattr("puzzles.pictures.emoji.chosen_emoji", lambda: chosen_emoji()[:2])
    monkeypatch.setattr(stocked, "receivers", [])


def stock(jobs=1):
    assert run("stock --jobs", jobs).status == 0
    rows = Puzzle.objects.order_by("series__kind", "series__shape", "number")
    return list(rows.values_list("record", flat=True))


def test_every_series_has_enough_of_every_grade_mixed_through_it():
    stock()
    assert [str(series) for series in Series.objects.in_order()] == [
        "3×3 Minesweeper",
        "Beginner Minesweeper",
        "3×3 Nonogram",
        "10×10 Nonogram",
        "Nonogram pictures",
        "Colour nonogram pictures",
    ]
    for kind in (plan.kind for plan in stocking.PLANS):
        rows = Puzzle.objects.filter(series__kind=kind, series__shape__contains="x").order_by(
            "number"
        )
        grades = [Profile.from_code(row.code).grade for row in rows]
        assert len(grades) >= 40
        assert min(Counter(grades)[grade] for grade in Grade) >= 8
        assert set(grades[: len(grades) // 2]) == set(grades[len(grades) // 2 :]) == set(Grade)


def test_the_puzzles_are_the_same_on_any_cores():
    first = stock(jobs=1)
    Curation.objects.all().delete()
    Puzzle.objects.all().delete()
    Series.objects.all().delete()
    assert stock(jobs=2) == first


def test_a_series_is_stocked_once_whatever_was_added_to_it_before():
    assert run("generate minesweeper 9x9 --mines 10 --count 3 --seed 7 --jobs 1").status == 0
    early = list(Puzzle.objects.order_by("number").values_list("record", flat=True))
    assert "minesweeper/9x9-10" in [one.slug for one in stocking.awaited()]
    records = stock()
    beginner = find_series("minesweeper/9x9-10")
    assert (beginner.name, records[2:5], stocking.awaited()) == ("Beginner", early, [])
    assert beginner.count >= 43
    assert stock() == records


def test_an_upgrade_tells_a_stocked_series_from_one_that_was_only_added_to():
    marks = [f"{number:032x}" for number in range(4000)]
    for shape, own in (("9x9-10", marks[:2000]), ("30x16-99", marks[:1999:-1])):
        series = Series.objects.create(kind="minesweeper", shape=shape, count=len(own))
        Puzzle.objects.bulk_create(
            Puzzle(series=series, number=number, record={}, code=0, fingerprint=mark)
            for number, mark in enumerate(own, 1)
        )
    playing.stocked("nonogram/10x10", 1)
    migration = import_module("puzzles.migrations.0005_series_stocked")
    migration.mark_stocked(apps, SimpleNamespace(connection=connection))
    assert [series.shape for series in Series.objects.filter(stocked=True)] == ["9x9-10"]


def test_an_interrupted_series_leaves_nothing_and_is_made_at_the_next_start(monkeypatch):
    def interrupted(puzzles, as_pictures, publish=stocking.publish):
        publish(puzzles[:5])
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(stocking, "publish", interrupted)
        assert run("stock --jobs 1").status == 130
    assert not find_series("minesweeper/9x9-10")
    assert len(stock()) >= 80


def test_a_flipped_byte_in_any_census_is_mended():
    files = CensusFiles(GAMES["nonogram"], Size(2, 3))
    census_series(files.game, files.size)
    path = files.folder / "order.npy"
    sound = path.read_bytes()
    path.write_bytes(sound[:-1] + bytes([sound[-1] ^ 1]))
    stock()
    assert path.read_bytes() == sound


def test_the_signal_comes_when_everything_is_there():
    seen = []
    stocked.connect(lambda **_: seen.append(Series.objects.count()), weak=False)
    stock()
    assert seen == [6]
