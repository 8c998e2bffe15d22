from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET
from solver.core.play import Move
from solver.nonogram.explain.review import review
from solver.nonogram.puzzle import Nonogram

PUZZLE = Nonogram.from_picture(Size(3, 2), "##xx#x")
WIN = [Move("fill", 0, 0), Move("fill", 0, 1), Move("fill", 1, 1)]


def test_right_marks_are_pure_even_when_taken_back():
    moves = [Move("cross", 0, 2), Move("fill", 0, 0), Move("clear", 0, 0), *WIN]
    result = review(PUZZLE, moves, WEB_BUDGET, seconds=12)
    assert result.pure
    assert result.figures == {"Mistakes": "0", "Cells a minute": "30"}


def test_a_wrong_fill_is_one_mistake_however_often_it_is_undone_and_redone():
    slips = [Move("fill", 0, 2), Move("clear", 0, 2)] * 2
    result = review(PUZZLE, [*slips, *WIN], WEB_BUDGET, seconds=0)
    assert (result.pure, result.figures) == (False, {"Mistakes": "1"})
    assert result.remark == "You filled C1, which is empty in the picture."


def test_a_wrong_cross_is_only_a_note():
    result = review(PUZZLE, [Move("cross", 1, 1), *WIN], WEB_BUDGET, seconds=0)
    assert (result.pure, result.figures) == (True, {"Mistakes": "0"})
