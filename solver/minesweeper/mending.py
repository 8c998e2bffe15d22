"""Adding or removing a few mines, so that a board needs no guess."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from solver.core.grid import Cell, Size
from solver.core.limits import Meter
from solver.generation.mending import Cells, Indexes, around, by_rank, mended
from solver.minesweeper.engine.board import SHOWN, UNKNOWN, board_of, cell_at, grid_of
from solver.minesweeper.engine.grading import certify, solving_start
from solver.minesweeper.engine.rounds import begin, is_solved, is_undecided, proceed
from solver.minesweeper.puzzle import MINE, SAFE, Minefield

TRIAL_NODES = 1_000
"""What a trial costs outside the kernels."""
TRIALS_IN_A_BUDGET = 40
"""No trial may spend more than its share. One that would has met a snag."""


def mend(size: Size, layout: str, start: Cell | None, budget: int) -> Minefield:
    """A no-guess board that differs in few cells, or the same one if it needs no guess.

    A start that is given stays, and is cleared of the mines around it. Raises OutOfBudget.
    """
    mined = _cells_of(layout).reshape(size.height, size.width)
    row, column = start = start or _best_start(size, layout, budget // 8)
    opening = np.zeros_like(mined)
    opening[max(0, row - 1) : row + 2, max(0, column - 1) : column + 2] = True
    cells = (mined & ~opening).ravel()
    board = Minefield(size, _layout_of(cells), start)
    if certify(board, budget // 4, steps=False).profile:
        return board
    examine = _Examiner(board, ~opening, budget // TRIALS_IN_A_BUDGET)
    return replace(board, layout=_layout_of(mended(cells, examine, budget * 5 // 8)))


def _cells_of(layout: str) -> Cells:
    return np.equal(np.frombuffer(layout.encode(), np.uint8), ord(MINE))


def _layout_of(cells: Cells) -> str:
    return np.where(cells, ord(MINE), ord(SAFE)).astype(np.uint8).tobytes().decode()


def _best_start(size: Size, layout: str, budget: int) -> Cell:
    """An opening that solves the board, or else the largest, or else where fewest mines lie."""
    board = Minefield(size, layout, (0, 0))
    if openings := sorted(board.openings(), key=lambda opening: -len(opening[1])):
        return solving_start(board, [first for first, _ in openings], budget)
    mined = _cells_of(layout).reshape(size.height, size.width)
    return divmod(int((around(mined) + mined).argmin()), size.width)


@dataclass(frozen=True)
class _Stuck:
    """Logic has stopped, or has finished if nothing is unsettled. Arrays have the board's shape."""

    unsettled: int
    mined: NDArray[np.bool_]
    state: NDArray[np.int8]
    free: NDArray[np.bool_]
    """The cells that may change."""

    def suspects(self) -> Indexes:
        unknown, shown = self.state == UNKNOWN, self.state == SHOWN
        frontier = unknown & (around(shown) > 0)
        behind = (around(frontier) > 0) & ~frontier
        mines = self.remedy()
        others = np.flatnonzero((frontier | behind) & self.free)
        return np.concatenate([mines, others[~np.isin(others, mines)]])

    def remedy(self) -> Indexes:
        """The mines between what is shown and what is not: the unproved first, and then walls."""
        unknown = self.state == UNKNOWN
        in_reach = self.mined & (around(self.state == SHOWN) > 0)
        walls = in_reach & ~unknown & (around(unknown) > 0)
        nearest = np.concatenate([np.flatnonzero(in_reach & unknown), np.flatnonzero(walls)])
        return nearest if len(nearest) else np.flatnonzero(in_reach)


@dataclass(frozen=True)
class _Trivial:
    """The opening clears the board, so it wants another mine, or room among its mines."""

    unsettled: int
    mined: NDArray[np.bool_]
    free: NDArray[np.bool_]

    def suspects(self) -> Indexes:
        return by_rank(self.free, np.where(self.mined, -1, 1) * around(self.mined))

    def remedy(self) -> Indexes:
        """None, since the remedy for being stuck would only undo it."""
        return np.empty(0, np.intp)


@dataclass(frozen=True)
class _Examiner:
    """Solves layouts from one start, as far as logic goes."""

    original: Minefield
    free: NDArray[np.bool_]
    budget: int

    def __call__(self, cells: Cells, meter: Meter) -> _Stuck | _Trivial:
        puzzle = replace(self.original, layout=_layout_of(cells))
        board, mined = board_of(puzzle, self.budget), cells.reshape(self.free.shape)
        meter.spend(TRIAL_NODES + puzzle.size.area // 4)
        begin(board, cell_at(*puzzle.start))
        if is_solved(board):
            return _Trivial(puzzle.size.area, mined, self.free)
        solved = proceed(board) and not is_undecided(board)
        meter.spend(int(board["work"]))
        state = grid_of(board, "state").copy()
        unsettled = 0 if solved else max(1, int(np.count_nonzero(state == UNKNOWN)))
        return _Stuck(unsettled, mined, state, self.free)
