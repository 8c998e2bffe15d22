from itertools import product
from random import Random

import numpy as np
import pytest

from solver.core.editor import changes
from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, OutOfBudget, Refusal
from solver.games import GAMES
from solver.generation.vetting import vet
from solver.nonogram.mending import mend

NONOGRAM, MINESWEEPER = GAMES["nonogram"], GAMES["minesweeper"]
BOTH = pytest.mark.parametrize("game", [NONOGRAM, MINESWEEPER], ids=lambda game: game.slug)


def scattered(game, size, share, seed):
    rng, ink, blank = Random(seed), game.editor.brushes[0].mark, game.editor.blank.mark
    return "".join(ink if rng.random() < share else blank for _ in range(size.area))


def is_fair(game, size, canvas):
    try:
        vet(game.editor.record_of(size, canvas), WEB_BUDGET)
    except Refusal:
        return False
    return True


def flipped(canvas, index):
    return canvas[:index] + "#?"[canvas[index] == "#"] + canvas[index + 1 :]


@BOTH
@pytest.mark.parametrize("size", [Size(7, 5), Size(4, 14), Size(15, 12)], ids=str)
def test_any_drawing_is_mended_and_then_left_alone(game, size):
    for seed, share in enumerate([0.05, 0.2, 0.35, 0.6, 1]):
        fair = game.editor.mend(size, scattered(game, size, share, seed), WEB_BUDGET)
        assert is_fair(game, size, fair)
        assert game.editor.mend(size, fair, WEB_BUDGET) == fair


def test_one_cell_is_changed_wherever_one_is_enough():
    size, seen = Size(6, 6), 0
    for seed in range(30):
        drawn = scattered(NONOGRAM, size, 0.35, seed)
        count = len(changes(drawn, mend(size, drawn, WEB_BUDGET)))
        seen += count == 1
        if count > 1:
            assert not any(is_fair(NONOGRAM, size, flipped(drawn, at)) for at in range(size.area))
    assert seen > 10


def test_no_change_is_needless():
    size = Size(12, 12)
    drawn = scattered(NONOGRAM, size, 0.3, 1)
    fair = mend(size, drawn, WEB_BUDGET)
    assert len(changes(drawn, fair)) > 2
    assert not any(is_fair(NONOGRAM, size, flipped(fair, at)) for at in changes(drawn, fair))


@pytest.mark.parametrize("doubtful", range(4))
def test_the_most_doubtful_cell_is_changed_first(doubtful):
    doubt = np.eye(4)[doubtful]
    assert changes("#??#", mend(Size(2, 2), "#??#", WEB_BUDGET, doubt)) == [doubtful]


def test_a_drawn_start_stays_and_becomes_an_opening():
    size = Size(6, 6)
    fair = MINESWEEPER.editor.mend(size, "SX0000" + "000000" * 2 + "00X0X0" * 3, WEB_BUDGET)
    assert fair.startswith("S0")
    assert is_fair(MINESWEEPER, size, fair)


def test_a_board_that_its_opening_clears_gains_one_mine():
    size, drawn = Size(6, 6), "S" + "0" * 34 + "X"
    fair = MINESWEEPER.editor.mend(size, drawn, WEB_BUDGET)
    assert (fair.count("X"), len(changes(drawn, fair))) == (2, 1)
    assert is_fair(MINESWEEPER, size, fair)


def test_a_board_with_no_room_for_a_puzzle_is_given_up():
    for marks in product("0X", repeat=4):
        with pytest.raises(OutOfBudget):
            MINESWEEPER.editor.mend(Size(2, 2), "".join(marks), WEB_BUDGET // 100)


@BOTH
def test_mending_stops_at_its_budget(game):
    size = Size(30, 30)
    with pytest.raises(OutOfBudget):
        game.editor.mend(size, scattered(game, size, 0.35, 0), 5_000)


def test_a_drawing_is_cut_and_padded_at_the_right_and_the_bottom():
    resized = NONOGRAM.editor.resized
    assert resized(Size(3, 2), "#?#" + "?##", Size(2, 3)) == "#?" + "?#" + "??"
    assert resized(Size(3, 2), "#?#" + "?##", Size(4, 1)) == "#?#?"
