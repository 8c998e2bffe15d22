import pytest

from solver.grid import Size
from solver.limits import WEB_BUDGET
from solver.nonogram.explain.review import review
from solver.nonogram.puzzle import Nonogram
from solver.play import Move

PUZZLE = Nonogram.from_picture(Size(3, 2), "##xx#x")
WIN = [Move("fill", 0, 0), Move("fill", 0, 1), Move("fill", 1, 1)]


def test_right_marks_are_pure_even_when_taken_back():
    moves = [Move("cross", 0, 2), Move("fill", 0, 0), Move("clear", 0, 0), *WIN]
    result = review(PUZZLE, moves, WEB_BUDGET, seconds=12)
    assert result.pure
    assert result.figures == {"Mistakes": "0", "Cells a minute": "30"}


@pytest.mark.parametrize("slip", [Move("fill", 0, 2), Move("cross", 1, 1)])
def test_a_wrong_mark_spoils_purity_even_when_mended(slip):
    result = review(PUZZLE, [slip, slip._replace(action="clear"), *WIN], WEB_BUDGET, seconds=0)
    assert not result.pure
    assert result.figures == {"Mistakes": "1"}
