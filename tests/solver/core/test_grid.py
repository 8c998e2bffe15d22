import pytest

from solver.core.grid import Size, Symmetry, cell_name
from solver.core.limits import Refusal
from tests.motions import symmetry_of


@pytest.mark.parametrize("text", ["30x16", "30X16", " 30×16 "])
def test_a_size_is_width_then_height(text):
    assert Size.parse(text) == Size(width=30, height=16)


@pytest.mark.parametrize("text", ["", "5", "0x5", "5x-1", "101x1", "5x5x5", "٥x٥", "9" * 5000])
def test_anything_else_is_no_size(text):
    with pytest.raises(Refusal):
        Size.parse(text)


@pytest.mark.parametrize(
    ("text", "reserved", "census"),
    [("5x5", True, True), ("7x3", True, True), ("8x3", True, False), ("13x2", False, False)],
)
def test_small_grids_are_reserved_whether_or_not_they_have_a_census(text, reserved, census):
    assert (Size.parse(text).is_reserved, Size.parse(text).has_census) == (reserved, census)


def test_cells_are_named_as_in_a_spreadsheet():
    cells = [(1, 1), (0, 25), (0, 26), (99, 99)]
    assert [cell_name(*cell) for cell in cells] == ["B2", "Z1", "AA1", "CV100"]


@pytest.mark.parametrize(
    ("rows", "symmetry"),
    [
        ("##. ... ...", 0),
        ("#.# ...", Symmetry.MIRROR),
        ("#.. #..", Symmetry.MIRROR),
        ("#. ..", Symmetry.DIAGONAL),
        (".# ..", Symmetry.DIAGONAL),
        ("#.. ..#", Symmetry.HALF_TURN),
        (".#.. ...# #... ..#.", Symmetry.HALF_TURN | Symmetry.QUARTER_TURN),
        ("... .#. ...", ~Symmetry(0)),
    ],
)
def test_a_grid_has_exactly_its_symmetries(rows, symmetry):
    assert symmetry_of(rows.split()) == symmetry
