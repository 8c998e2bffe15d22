"""The third game in commands, the library and the pages that other games have words for."""

import json

import pytest
from django.urls import reverse

import solver
from puzzles import stocking
from puzzles.catalogue import entry_at
from puzzles.models import Series
from solver.core.limits import Refusal
from tests.commands import file_of, run
from tests.playing import entry_of, stocked, win
from tests.third_game.game import SLUG

pytestmark = pytest.mark.django_db

SERIES = f"{SLUG}/6x5"
RECORD = {"kind": SLUG, "width": 6, "height": 5, "counts": [1, 2, 3, 2, 1]}


def test_a_start_passes_over_the_census_that_it_lacks(monkeypatch):
    monkeypatch.setattr(stocking, "PLANS", ())
    monkeypatch.setattr(stocking, "stock_series", lambda default, runner: None)
    assert run("stock --jobs 1").status == 0
    assert [series.slug for series in Series.objects.in_order()] == [
        "minesweeper/5x5",
        "nonogram/5x5",
    ]
    assert "Tallies has no census" in run(f"census {SLUG} 5x5").last_message


def test_its_addresses_are_not_taken_for_a_nonogram_s(every_nonogram):
    stocked(SERIES)
    assert entry_at(f"https://example.com/{SERIES}/2/").address == f"{SERIES}/2"
    with pytest.raises(Refusal, match="no series 'tally-nonogram/5x5'"):
        entry_at(f"{SLUG}/5x5/7")


def test_the_commands_take_it(tmp_path):
    file = file_of(tmp_path / "in.jsonl", RECORD)
    assert run("certify", file).records[0]["grade"] == "easy"
    assert f"added as {SERIES}/1" in run("import_puzzles", file).out
    assert run(f"generate {SLUG} 6x5 --count 2 --seed 1 --jobs 1").status == 0
    assert run(f"verify {SERIES} --jobs 1").out == f"{SERIES}: 3 checked, 0 failed\n"
    assert run(f"export_puzzles {SERIES}").records[0].items() >= RECORD.items()
    small = file_of(tmp_path / "small.jsonl", RECORD | {"width": 5})
    assert "Tallies has no census" in run("import_puzzles", small).err


def test_the_library_takes_it():
    assert [step["clues"] for step in solver.explain(RECORD)] == [[f"row {n}"] for n in range(1, 6)]
    assert solver.hint(RECORD)["moves"] == [["fill", 0, 0]]


def test_it_has_a_lesson_and_a_file_that_nobody_wrote(client):
    entry = entry_of(stocked(SERIES))
    assert f"/learn/{SLUG}/tallying/" in client.get(f"/learn/{SLUG}/").text
    assert "as far as its clue says" in client.get(f"/learn/{SLUG}/tallying/").text
    win(client, entry)
    file = reverse("puzzle-file", args=[SERIES, 1, "json"])
    assert file in client.get(entry.get_absolute_url()).text
    assert json.loads(client.get(file).content) == entry.puzzle.record()
