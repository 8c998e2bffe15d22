"""Changing a few cells of a picture in colour, so that its clues need no guess.

The shared search flips booleans, so each cell has two. The first gives it its runner-up: the
value that it most nearly was. The second gives it the picture's main colour, which ends any snag
in time, since open cells that all have one colour are settled by counting.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solver.colour_nonogram.engine.board import EVERY_LINE, board_of, open_values, propagate
from solver.colour_nonogram.engine.contradictions import take_contradiction_steps
from solver.colour_nonogram.engine.grading import certify_on
from solver.colour_nonogram.puzzle import ColourNonogram
from solver.core.grid import Size
from solver.core.limits import Meter
from solver.core.palette import LETTERS, Palette
from solver.generation.mending import Cells, Indexes, around, by_rank, mended
from solver.nonogram.engine.bits import Integers
from solver.nonogram.engine.board import NODES_LEFT, UNLIMITED
from solver.nonogram.mending import PROBING_NODES, TRIAL_NODES
from solver.nonogram.puzzle import OPEN

Shares = NDArray[np.float64]
"""For each value, row and column, how much of the cell was drawn so, from 0 to 1."""

MARKS = OPEN + LETTERS
"""How a drawing shows each value."""
MOST_PROBED = 60
"""A trial takes contradiction steps only once so few wrong values are left."""


def picture_of(values: Integers) -> str:
    return "".join([MARKS[value] for value in values.ravel().tolist()])


def mend(
    colours: Palette, size: Size, picture: str, budget: int, shares: Shares | None = None
) -> str:
    """A no-guess picture that differs in few cells, or the same one. Raises OutOfBudget."""
    puzzle = ColourNonogram.from_picture(size, picture, colours)
    if certify_on(board_of(puzzle, budget // 4), puzzle, steps=False, search=False).profile:
        return picture
    drawn = np.array([max(MARKS.find(mark), 0) for mark in picture]).reshape(size[::-1])
    examiner = _Examiner(colours, drawn, shares)
    flips = mended(np.zeros(2 * size.area, np.bool_), examiner, budget - budget // 4)
    return picture_of(examiner.values(flips))


@dataclass(frozen=True)
class _Snag:
    unsettled: int
    is_open: NDArray[np.bool_]
    is_main: NDArray[np.bool_]
    doubt: Shares

    def suspects(self) -> Indexes:
        nearby = ~self.is_open & (around(self.is_open) > 0)
        parts = by_rank(self.is_open, self.doubt), self.remedy(), by_rank(nearby, self.doubt)
        return np.concatenate(parts)

    def remedy(self) -> Indexes:
        return self.is_open.size + by_rank(self.is_open & ~self.is_main, around(self.is_main))


class _Examiner:
    """Solves changed copies of one picture, as far as logic goes."""

    def __init__(self, colours: Palette, drawn: Integers, shares: Shares | None) -> None:
        self.colours, self.drawn, self.size = colours, drawn, Size(*drawn.shape[::-1])
        layers = drawn == np.arange(len(colours) + 1)[:, None, None]
        likeness = np.array([around(layer) / 8 for layer in layers])
        likeness = np.where(layers, -1, likeness if shares is None else likeness + 2 * shares)
        self.runner_up, self.doubt = likeness.argmax(axis=0), likeness.max(axis=0)
        self.main = 1 + int(layers[1:].sum(axis=(1, 2)).argmax())

    def values(self, flips: Cells) -> Integers:
        to_runner_up, to_main = flips.reshape(2, *self.drawn.shape)
        return np.where(to_main, self.main, np.where(to_runner_up, self.runner_up, self.drawn))

    def __call__(self, flips: Cells, meter: Meter) -> _Snag:
        values = self.values(flips)
        puzzle = ColourNonogram.from_picture(self.size, picture_of(values), self.colours)
        board = board_of(puzzle, 0)
        propagate(board, EVERY_LINE, UNLIMITED)
        meter.spend(2 * TRIAL_NODES + 4 * self.size.area - board.tally.item(NODES_LEFT))
        if 0 < open_values(board) <= MOST_PROBED:
            board.tally[NODES_LEFT] = PROBING_NODES
            take_contradiction_steps(board, np.empty_like(board.sets))
            meter.spend(PROBING_NODES - board.tally.item(NODES_LEFT))
        is_open = np.bitwise_count(board.sets).reshape(values.shape) > 1
        return _Snag(int(is_open.sum()), is_open, values == self.main, self.doubt)
