import pytest

from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.minesweeper.puzzle import Minefield, neighbours_in

RECORD = {
    "kind": "minesweeper",
    "width": 5,
    "height": 3,
    "rows": ["..*..", ".....", "..*.."],
    "start": [2, 4],
}
PUZZLE = Minefield.from_record(RECORD)


def test_a_record_survives_a_round_trip_and_unknown_keys_are_ignored():
    assert Minefield.from_record(RECORD | {"source": "elsewhere"}).record() == RECORD


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"width": 0}, "whole numbers"),
        ({"width": True}, "whole numbers"),
        ({"height": 101}, "size limit"),
        ({"rows": "..*.."}, "must be a list"),
        ({"rows": ["..*.."]}, "should have 3"),
        ({"rows": ["..*..", "....", "..*.."]}, "row 2"),
        ({"rows": ["..*..", ".....", "..x.."]}, "row 3"),
        ({"rows": [5, ".....", "..*.."]}, "row 1"),
        ({"start": [3, 0]}, "a cell of the 5x3 grid"),
        ({"start": [0, -1]}, "a cell of the 5x3 grid"),
        ({"start": [0.0, 0]}, "a cell of the 5x3 grid"),
        ({"start": [0, 2]}, "C1, is a mine"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(change, cause):
    with pytest.raises(Refusal, match=cause):
        Minefield.from_record(RECORD | change)


def test_neighbours_do_not_wrap_round_the_edges():
    assert neighbours_in(Size(3, 2))[2:5] == ((1, 4, 5), (0, 1, 4), (0, 1, 2, 3, 5))


def test_numbers_count_the_mines_around():
    assert PUZZLE.size.rows(PUZZLE.numbers) == ["01*10", "02220", "01*10"]


def test_a_zero_cascades_and_a_number_does_not():
    assert PUZZLE.cascade(0) == {0, 1, 5, 6, 10, 11}
    assert PUZZLE.cascade(7) == {7}


def test_openings_are_named_by_their_first_cell():
    assert [start for start, _ in PUZZLE.openings()] == [(0, 0), (0, 4)]
    assert PUZZLE.normalised().start == (0, 4)


def test_a_start_on_a_number_cannot_be_normalised():
    with pytest.raises(Refusal, match="C2, is a number"):
        Minefield.from_record(RECORD | {"start": [1, 2]}).normalised()


def test_3bv_counts_each_opening_and_each_number_outside_them():
    assert PUZZLE.three_bv == 3
