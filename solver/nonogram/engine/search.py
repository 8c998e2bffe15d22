"""The quickest way to a verdict: every contradiction step in any order, and then search."""

import numpy as np

from solver.core.play import View
from solver.nonogram.engine.bits import Integers, lowest
from solver.nonogram.engine.board import (
    MARKED,
    NODES_LEFT,
    UNKNOWN,
    UNLIMITED,
    Board,
    assume,
    index_of,
    is_complete,
    mark_at,
    open_cells,
    read_marks,
    undo,
    value_at,
    view_of,
)
from solver.runtime.kernels import INNER, OUTER, kernel


@kernel(**INNER)
def _probe(board: Board, gains: Integers, row: int, column: int, value: int) -> bool:
    """Whether an assumption holds up. If so, neither it nor what follows need be tried again."""
    keep = board.tally[MARKED]
    holds = not assume(board, row, column, value, UNLIMITED)
    if holds:
        for entry in range(keep + 1, board.tally[MARKED]):
            line, position, implied = mark_at(board, entry)
            index = index_of(board, line, position)
            gains[index, implied] = max(gains[index, implied], 1)
        gains[row * board.width + column, value] = board.tally[MARKED] - keep
    undo(board, keep)
    return holds


@kernel(**OUTER)
def _probe_all(board: Board, gains: Integers) -> bool:
    """Take contradiction steps until there is none. Returns whether the clues can still be met."""
    marked = -1
    while marked != board.tally[MARKED]:
        marked = board.tally[MARKED]
        board.tally[NODES_LEFT] -= len(gains) // 16
        for index in range(len(gains)):
            gains[index, 0] = gains[index, 1] = 0
        for row in range(board.height):
            cells = open_cells(board, row)
            while cells:
                column = lowest(cells)
                cells &= cells - 1
                for value in range(1, -1, -1):
                    is_open = value_at(board, row, column) == UNKNOWN
                    if not is_open or gains[row * board.width + column, value]:
                        continue
                    if board.tally[NODES_LEFT] < 0:
                        return True
                    refuted = not _probe(board, gains, row, column, value)
                    if refuted and assume(board, row, column, 1 - value, UNLIMITED):
                        return False
    return True


@kernel(**INNER)
def _most_telling(board: Board, gains: Integers) -> tuple[int, int, int]:
    """The open cell whose two values settled most when probed, and the value to try first."""
    board.tally[NODES_LEFT] -= (len(gains) - board.tally[MARKED]) // 16
    best, choice = -1, (0, 0, 0)
    for row in range(board.height):
        cells = open_cells(board, row)
        while cells:
            column = lowest(cells)
            cells &= cells - 1
            if_empty, if_filled = gains[row * board.width + column]
            score = (if_empty + 1) * (if_filled + 1)
            if score > best:
                best, choice = score, (row, column, int(if_filled >= if_empty))
    return choice


@kernel(**OUTER)
def _search(board: Board, gains: Integers, path: Integers, found: Integers, probing: bool) -> int:
    """Look depth first for two solutions. Returns how many it found."""
    count = depth = 0
    holds = True
    while board.tally[NODES_LEFT] >= 0:
        if holds and is_complete(board):
            read_marks(board, found[count])
            count, holds = count + 1, False
        if count == 2 or not (holds or depth):
            break
        if holds:
            row, column, value = _most_telling(board, gains)
            path[depth] = board.tally[MARKED]
            depth += 1
        else:
            depth -= 1
            row, column, tried = mark_at(board, path[depth])
            value = 1 - tried
            undo(board, path[depth])
        holds = not assume(board, row, column, value, UNLIMITED)
        if holds and probing:
            holds = _probe_all(board, gains)
        elif not holds and not probing:
            break
    return count


class Search:
    """Carries on with a board on which line steps have stopped."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.area = board.width * board.height
        self.gains = np.zeros((self.area, 2), np.int64)
        """How many cells each value of a cell settled when probed: 1 if implied, 0 if untried."""

    def take_contradiction_steps(self) -> bool:
        """Returns whether the clues can still be met."""
        return _probe_all(self.board, self.gains)

    def solutions(self) -> tuple[View, ...]:
        """Two solutions, or all there are, or those found when the budget ran out."""
        found = np.empty((2, self.area), np.int64)
        path, keep = np.empty(self.area, np.int64), self.board.tally[MARKED]
        # Where solutions abound, a dive that stops at its first conflict finds two far sooner.
        count = _search(self.board, self.gains, path, found, False)
        if count < 2:
            undo(self.board, keep)
            count = _search(self.board, self.gains, path, found, True)
        return tuple(map(view_of, found[:count]))
