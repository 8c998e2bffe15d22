import pytest

from solver.minesweeper.patterns.shapes import StepShape
from tests.drawings import claimed, turned_and_mirrored

DRAWINGS = ["1H/1H/.s", "sss/H2H/H4./m.m", "...m/..2H/.22H/mHHs", ".H.m/.13H/1H2H/.Hss"]


@pytest.mark.parametrize("drawing", DRAWINGS)
def test_a_shape_works_out_what_it_settles(drawing):
    unmarked = drawing.replace("s", "H").replace("m", "H")
    assert StepShape.from_drawing(unmarked).settled == claimed(drawing)


@pytest.mark.parametrize("drawing", DRAWINGS)
def test_a_shape_has_one_drawing_however_it_is_moved_turned_or_mirrored(drawing):
    padded = [f".{row}.." for row in drawing.split("/")]
    (own,) = {
        StepShape.from_drawing("/".join(rows)).drawing for rows in turned_and_mirrored(padded)
    }
    assert own.split("/") in turned_and_mirrored(drawing.split("/"))


def test_the_place_of_one_cell_tells_two_shapes_apart():
    first, second = map(StepShape.from_drawing, ("HHs/11.", "HH./11s"))
    assert first.drawing != second.drawing
