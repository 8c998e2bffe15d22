import json
from random import Random

import pytest

import solver
from solver.colour_nonogram import rules
from solver.colour_nonogram.game import COLOUR_NONOGRAM as GAME
from solver.core.editor import changes
from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, Refusal
from solver.core.palette import STANDARD, names_of
from solver.core.play import Move, Outcome
from solver.generation.vetting import vet
from tests.colour_nonograms import FAIR, drawn, random_rows

PAIR = drawn("ab")


def after(*actions, puzzle=PAIR):
    view = rules.start(puzzle)
    for action in actions:
        view = rules.apply(puzzle, view, Move(action, 0, 0))
    return view[0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"colours": ["#ff0000"]}, 'its kind is "nonogram"'),
        ({"colours": [f"#0000{n:02}" for n in range(17)]}, "17 colours are over the limit of 16"),
        ({"colours": ["#ff0000", "#FF0000"]}, "#ff0000 is listed twice"),
        ({"colours": ["red", '"><b>']}, "each written like"),
        ({"row_clues": [[1, 1]]}, r"row 1 must be a list of blocks, each \[length, colour\]"),
        ({"row_clues": [[[1, 3]]]}, "row 1 has colour 3: they count from 1 to 2"),
        ({"column_clues": [[[0, 1]], []]}, "column A must have up to 100 blocks of 1 to 100"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(change, cause):
    with pytest.raises(Refusal, match=cause):
        GAME.read(PAIR.record() | change)


def test_notes_narrow_a_cell_until_it_is_settled():
    assert rules.LEGEND[after("not-2")] == "not colour 2"
    assert after("not-2", "not-0") == after("paint-1") == after("paint-1", "not-1") == "a"
    assert after("not-1", "not-2") == after("cross") == "x"
    assert after("not-1", "clear") == "?"
    assert rules.LEGEND[after("not-16", "not-0", puzzle=drawn("ap"))] == "not empty or colour 16"
    for action in ("paint-3", "not-3", "fill"):
        with pytest.raises(Refusal, match="not a move in a nonogram of 2 colours"):
            after(action)


def test_it_is_won_by_the_right_colours_whatever_else_is_marked():
    puzzle = drawn("abx")
    assert rules.outcome(puzzle, "ab" + after("not-0")) is Outcome.WON
    assert rules.outcome(puzzle, "ba?") is Outcome.PLAYING


def test_the_library_takes_views_with_notes_and_refuses_marks_of_other_puzzles():
    assert solver.hint(PAIR.record(), [after("not-2") + "b"])["moves"] == [["paint-1", 0, 0]]
    for sign in ("c", chr(rules.NOTES + 8), chr(rules.NOTES + 7), chr(rules.NOTES + 3)):
        with pytest.raises(Refusal, match="not a mark in a nonogram of 2 colours"):
            solver.hint(PAIR.record(), [sign + "?"])
    assert json.loads(json.dumps(steps := solver.explain(FAIR[0].record()))) == steps


def test_every_colour_has_a_name_of_its_own():
    assert names_of(STANDARD[:6]) == ("red", "blue", "yellow", "green", "black", "orange")
    assert names_of(("#88c9f9", "#226699")) == ("light blue", "dark blue")
    for palette in (STANDARD, tuple(f"#0000{n + 200:02x}" for n in range(16))):
        assert len(set(names_of(palette))) == 16


@pytest.mark.parametrize("grade", ["easy", "medium", "hard", "evil"])
def test_the_generator_gives_each_grade_and_repeats_from_a_seed(grade):
    options = {"grade": grade, "count": 2, "seed": 1}
    records = list(solver.generate("colour-nonogram", "12x12", check=True, **options))
    assert [solver.certify(record)["grade"] for record in records] == [grade] * 2
    assert records == list(solver.generate("colour-nonogram", "12x12", **options))


def test_mending_makes_a_drawing_fair_in_few_cells():
    editor, dice, size = GAME.editor, Random(5), Size(12, 12)
    assert len(changes("a??ab???", editor.mend(Size(2, 4), "a??ab???", WEB_BUDGET))) <= 1
    changed = []
    for _ in range(6):
        canvas = "".join(random_rows(dice, size, 3, 0.5)).replace("x", "?")
        fair = editor.mend(size, canvas, WEB_BUDGET // 4)
        vet(editor.record_of(size, fair), WEB_BUDGET)
        assert editor.mend(size, fair, WEB_BUDGET) == fair
        changed.append(len(changes(canvas, fair)))
    assert 0 < max(changed) <= size.area // 10


def test_a_drawing_keeps_its_own_colours_and_only_those_that_it_uses():
    editor = GAME.editor.using(["#111111", "#00aa00", "#aa0000"])
    assert [brush.name for brush in editor.brushes] == ["black", "green", "red"]
    assert editor.record_of(Size(3, 1), "c?b") == drawn("bxa", colours=editor.colours[1:]).record()
