import pytest

from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.core.play import Move, Outcome
from solver.nonogram import rules
from solver.nonogram.puzzle import Nonogram

PUZZLE = Nonogram.from_picture(Size(3, 2), "##xx#x")


def test_each_move_changes_only_its_own_cell():
    view = rules.apply(PUZZLE, rules.start(PUZZLE), Move("fill", 1, 0))
    view = rules.apply(PUZZLE, view, Move("cross", 0, 2))
    assert view == "??x#??"
    assert rules.apply(PUZZLE, view, Move("clear", 1, 0)) == "??x???"


@pytest.mark.parametrize("move", [Move("fill", 2, 0), Move("fill", 0, -1), Move("reveal", 0, 0)])
def test_a_move_that_is_off_the_board_or_of_another_game_is_refused(move):
    with pytest.raises(Refusal):
        rules.apply(PUZZLE, rules.start(PUZZLE), move)


@pytest.mark.parametrize("view", ["##xx#x", "##??#?"])
def test_the_picture_wins_with_or_without_crosses(view):
    assert rules.outcome(PUZZLE, view) is Outcome.WON


@pytest.mark.parametrize("view", ["??????", "##???#", "######"])
def test_any_other_view_is_still_being_played(view):
    assert rules.outcome(PUZZLE, view) is Outcome.PLAYING
