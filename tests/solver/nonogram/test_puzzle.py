import pytest

from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.nonogram.puzzle import Nonogram, clue_of

RECORD = {
    "kind": "nonogram",
    "width": 3,
    "height": 2,
    "row_clues": [[1, 1], []],
    "column_clues": [[1], [], [1]],
}


def test_a_clue_counts_filled_runs_between_crosses_or_open_cells():
    assert clue_of("?##x#??###") == (2, 1, 3)
    assert clue_of("x?x") == ()


def test_a_picture_gives_its_record_and_the_record_reads_back():
    puzzle = Nonogram.from_picture(Size(3, 2), "#x#xxx")
    assert puzzle.record() == RECORD
    assert Nonogram.from_record(RECORD) == puzzle
    assert (puzzle.size, puzzle.filled) == (Size(3, 2), 2)


def test_a_lone_zero_is_an_empty_clue():
    assert Nonogram.from_record(RECORD | {"row_clues": [[1, 1], [0]]}).record() == RECORD


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"width": 101}, "size limit"),
        ({"row_clues": [[1]]}, "should have 2"),
        ({"row_clues": [[1], "1"]}, "row 2"),
        ({"row_clues": [[True], []]}, "row 1"),
        ({"column_clues": [[1], [1, 0], [1]]}, "column B"),
        ({"column_clues": [[1], [], [101]]}, "column C"),
        ({"column_clues": [[1] * 101, [], []]}, "column A"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(change, cause):
    with pytest.raises(Refusal, match=cause):
        Nonogram.from_record(RECORD | change)
