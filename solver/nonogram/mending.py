"""Changing a few cells of a picture, so that its clues need no guess."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solver.core.grid import Size
from solver.core.limits import Meter
from solver.generation.mending import Cells, Indexes, around, by_rank, mended
from solver.nonogram.engine.board import (
    MARKED,
    NODES_LEFT,
    UNKNOWN,
    blank_board,
    read_marks,
    set_clues,
    take_line_steps,
)
from solver.nonogram.engine.grading import certify
from solver.nonogram.engine.search import Search
from solver.nonogram.puzzle import FILLED, OPEN, Nonogram

Doubt = NDArray[np.float64]
"""For each cell, from 0 to 1, how nearly it was drawn the other way."""

MOST_PROBED = 300
"""Contradiction steps are costly, so a trial takes them only once so few cells are open."""
PROBING_NODES = 20_000
TRIAL_NODES = 400
"""What a trial costs outside the kernels."""


def mend(size: Size, picture: str, budget: int, doubt: Doubt | None = None) -> str:
    """A no-guess picture that differs in few cells, or the same one if it needs no guess.

    A picture has one character a cell, in reading order. In the answer each is FILLED or OPEN.
    Among changes that help as much, a doubtful cell goes first, and then one on an outline.
    Raises OutOfBudget.
    """
    cells = np.array([mark == FILLED for mark in picture])
    # Trials give up early on contradiction steps, so they would alter an evil puzzle.
    if not certify(Nonogram.from_picture(size, picture), budget // 4, steps=False).profile:
        cells = mended(cells, _Examiner(size, doubt), budget - budget // 4)
    return "".join(FILLED if cell else OPEN for cell in cells)


@dataclass(frozen=True)
class _Snag:
    unsettled: int
    filled: NDArray[np.bool_]
    values: NDArray[np.int64]
    """What logic knows of each cell. These arrays have the picture's shape."""
    doubt: Doubt

    def suspects(self) -> Indexes:
        is_open = self.values == UNKNOWN
        nearby = ~is_open & (around(is_open) > 0)
        return np.concatenate([self._in_order(is_open), self._in_order(nearby)])

    def remedy(self) -> Indexes:
        """The fuller a line is, the fewer ways its blocks can lie."""
        return self._in_order((self.values == UNKNOWN) & ~self.filled)

    def _in_order(self, chosen: NDArray[np.bool_]) -> Indexes:
        neighbours = around(self.filled)
        unlike = np.where(self.filled, 8 - neighbours, neighbours) / 8
        return by_rank(chosen, self.doubt + unlike)


class _Examiner:
    """Solves pictures on one board, as far as logic goes."""

    def __init__(self, size: Size, doubt: Doubt | None) -> None:
        self.size, self.shape = size, (size.height, size.width)
        self.board = blank_board(size, 0)
        self.search = Search(self.board)
        self.doubt = np.zeros(self.shape) if doubt is None else doubt.reshape(self.shape)

    def __call__(self, cells: Cells, meter: Meter) -> _Snag:
        board, area = self.board, self.size.area
        set_clues(board, cells.astype(np.int64))
        board.tally[NODES_LEFT] = 0
        take_line_steps(board)
        meter.spend(TRIAL_NODES + area // 4 - int(board.tally[NODES_LEFT]))
        if 0 < area - board.tally[MARKED] <= MOST_PROBED:
            board.tally[NODES_LEFT] = PROBING_NODES
            self.search.take_contradiction_steps()
            meter.spend(PROBING_NODES - int(board.tally[NODES_LEFT]))
        values = np.empty(area, np.int64)
        read_marks(board, values)
        unsettled = area - int(board.tally[MARKED])
        return _Snag(unsettled, cells.reshape(self.shape), values.reshape(self.shape), self.doubt)
