"""Colour nonograms from photos and emoji, on paper, and in the commands."""

import io
import json
from collections import Counter

import numpy as np
import pytest

from gallery.catalogue.worksheets.figures import Figure
from puzzles.catalogue import Shelf, find_series
from puzzles.converting import Options
from puzzles.drawings import open_drawing
from puzzles.formats import read_puzzles
from puzzles.models import Theme
from puzzles.pictures import emoji
from puzzles.stocking import awaited, stock_series
from puzzles.thumbnails import thumbnail
from solver import score
from solver.colour_nonogram.game import COLOUR_NONOGRAM as GAME
from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET
from solver.core.palette import names_of
from solver.core.profile import Grade
from solver.generation.vetting import vet
from solver.runtime.runners import here
from tests.colour_nonograms import FAIR, drawn, photo
from tests.commands import run
from tests.images import saved

FLAG = drawn("aab", "xxb")


def opened(pixels, **options):
    content = io.BytesIO(saved(pixels.astype(np.uint8)))
    return open_drawing(content, "scene", None, Options(**options), WEB_BUDGET).drawing


def test_a_scene_keeps_its_sky_and_its_small_bright_subject():
    down, across = np.indices((300, 450))
    glow = np.exp(-((across - 200) ** 2 + (down - 220) ** 2) / 30_000)
    night = np.array([22, 32, 56]) + glow[..., None] * np.array([50, 70, 100])
    night[90:270, 216:234] = (230, 40, 30)
    drawing = opened(night, size=25, colours=4)
    names = dict(zip("abcd", names_of(drawing.colours), strict=False))
    assert drawing.size == (25, 17)
    assert drawing.marked > 0.95 * drawing.size.area
    assert {names[row[12]] for row in drawing.size.rows(drawing.canvas)[6:15]} == {"red"}


def test_paper_that_is_lit_from_one_side_is_left_blank():
    sheet = np.full((300, 400, 3), (225, 218, 200))
    sheet[100:200, 100:200], sheet[100:200, 200:300] = (200, 30, 30), (30, 60, 200)
    drawing = opened(sheet * np.linspace(0.6, 1.05, 400)[:, None], size=4, colours=6)
    assert drawing.canvas in ("aabb" * 2, "bbaa" * 2)


@pytest.mark.parametrize("shape", [(1, 400), (400, 1), (2, 2), (150, 150)])
@pytest.mark.parametrize("size", [1, 7, Size(9, 3)])
def test_noise_of_any_shape_gives_a_fair_puzzle(shape, size):
    noise = np.random.default_rng(2).integers(0, 256, (*shape, 3))
    drawing = opened(noise, size=size, colours=5)
    assert len(drawing.colours) <= 5
    vet(drawing.record, WEB_BUDGET)


def test_a_photo_becomes_a_fair_puzzle_in_its_own_colours():
    drawing = open_drawing(io.BytesIO(photo()), "tree", None, Options(20, colours=4), WEB_BUDGET)[0]
    assert (drawing.game, drawing.size, names_of(drawing.colours)) == (
        GAME,
        (15, 20),
        ("green", "brown"),
    )
    rows = drawing.size.rows(drawing.canvas)
    assert (rows[6], rows[-1]) == ("a" * 15, "??????bbb??????")
    vet(drawing.record, WEB_BUDGET)


def test_convert_takes_a_number_of_colours_and_a_photo_of_one_stays_black_and_white(tmp_path):
    (tree := tmp_path / "tree.jpg").write_bytes(photo())
    (shadow := tmp_path / "shadow.jpg").write_bytes(photo(leaves="black"))
    first, second = run("convert --colours 3 --size 20x20 --show", tree, shadow).records
    assert (first["kind"], first["width"], first["verdict"]) == (GAME.slug, 20, "no-guess")
    assert second["kind"] == "nonogram"
    assert "for black and white" in run("convert --colours 3 --invert", tree).err


def test_a_thumbnail_and_a_page_show_each_block_in_its_colour():
    sketch = GAME.looks.sketch(FLAG, GAME.rules.start(FLAG))
    assert '<path class="colour-2" fill="#1d6fd8"' in thumbnail(sketch)
    chips = Counter((chip.paint.symbol, chip.text) for chip in Figure(sketch).chips)
    assert chips == {("●", "2"): 1, ("●", "1"): 2, ("▲", "1"): 2, ("▲", "2"): 1}
    answer = Figure(GAME.looks.sketch(FLAG, GAME.rules.solution(FLAG))).picture
    assert (answer.count("●"), answer.count("▲")) == (2, 2)


def test_score_judges_pictures_and_moves():
    answers = [["aab", "..b"], [[1, 1, 2], [0, 0, 2]], ["bba", "..a"], ["##c", "..."]]
    reports = [score([FLAG.record() | {"answer": answer}]) for answer in answers]
    reports += [
        score([FLAG.record() | {"task": "move", "answer": move}])
        for move in ("paint-1 A1", "not-2 A1", "not-1 A1")
    ]
    totals = [report["scores"][0]["total"]["results"] for report in reports]
    results = [max(counts, key=counts.get) for counts in totals]
    assert results == ["solved", "solved", "wrong", "malformed", "proved", "proved", "wrong"]


@pytest.mark.parametrize("task", ["--task solve", "--every-round"])
def test_the_solver_baseline_scores_full_marks(tmp_path, task):
    (file := tmp_path / "set.jsonl").write_text(
        "\n".join(json.dumps(p.record()) for p in FAIR[-4:])
    )
    [report] = run(f"score --json --baseline solver {task}", file).records
    assert [table["total"]["score"] for table in report["scores"]] == [1]


def test_there_are_400_different_subjects_and_150_are_small():
    chosen = emoji.chosen_emoji()
    assert (
        len({each.title for each in chosen}) == len({each.name for each in chosen}) == len(chosen)
    )
    assert len(chosen) >= 400
    assert sum(each.side <= 15 for each in chosen) >= 150
    assert {each.theme for each in chosen} == set(Theme) - {Theme.OTHER}


@pytest.mark.slow
def test_every_subject_is_a_fair_puzzle_and_every_grade_has_some():
    puzzles = {each.puzzle() for each in emoji.chosen_emoji()}
    assert len(puzzles) == len(emoji.chosen_emoji())
    assert {len(puzzle.colours) for puzzle in puzzles} == {2, 3, 4, 5, 6}
    grades = Counter(vet(puzzle.record(), WEB_BUDGET).profile.grade for puzzle in puzzles)
    assert min(grades[grade] for grade in Grade) >= 20


@pytest.mark.parametrize("kind", ["jsonl", "csv", "parquet"])
def test_pictures_are_stocked_with_their_credit_and_exported(db, monkeypatch, tmp_path, kind):
    three = emoji.chosen_emoji()[:3]
    monkeypatch.setattr(emoji, "chosen_emoji", lambda: three)
    [series] = [each for each in awaited() if each.kind == GAME.slug]
    stock_series(series, here)
    shelf = Shelf(find_series("colour-nonogram/pictures"))
    entries = shelf.entries(shelf.select()[:])
    assert {e.revealed_title: e.puzzle for e in entries} == {e.title: e.puzzle() for e in three}
    assert {entry.curation.author for entry in entries} == {emoji.CREDIT.author}
    file = tmp_path / f"pictures.{kind}"
    options = f"--format {kind} --certificates --steps --output"
    assert run(f"export_puzzles colour-nonogram/pictures {options}", file).status == 0
    if kind == "parquet":
        records = pytest.importorskip("pyarrow.parquet").read_table(file).to_pylist()
    else:
        records = [found.record for found in read_puzzles(io.BytesIO(file.read_bytes()), file.name)]
    assert [GAME.read(record) for record in records] == [entry.puzzle for entry in entries]
