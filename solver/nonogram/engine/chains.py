"""The line steps that lead from an assumption to a conflict, with none that is not used."""

import numpy as np

from solver.core.grid import Cell
from solver.nonogram.engine.bits import Bits, Integers, load, wide
from solver.nonogram.engine.board import (
    BROKEN_LINE,
    MARKED,
    NODES_LEFT,
    UNLIMITED,
    Board,
    assume,
    check_budget,
    crossing,
    mark_at,
    options,
    undo,
)
from solver.nonogram.engine.steps import Chain, steps_in
from solver.runtime.kernels import INNER, OUTER, kernel


@kernel(**INNER)
def _blame(board: Board, used: Integers, first: int, line: int, empty: Bits, filled: Bits) -> None:
    """Flag the marks since `first` without which a broken line would have a placement."""
    board.tally[NODES_LEFT] -= (board.tally[MARKED] - first) // 32
    for entry in range(board.tally[MARKED] - 1, first, -1):
        source, position, _ = mark_at(board, entry)
        if source != line:
            source, position = crossing(board, source, position)
        if source == line and not used[entry - first]:
            others = ~(wide(1) << position)
            may_empty, may_fill = options(board, line, empty & others, filled & others)
            if may_empty | may_fill:
                used[entry - first] = 1
            else:
                empty, filled = empty & others, filled & others


@kernel(**OUTER)
def _trace(board: Board, used: Integers, row: int, column: int, value: int) -> int:
    """Follow an assumption to its conflict and back, flagging the marks that it rests on."""
    first = board.tally[MARKED]
    assume(board, row, column, value, UNLIMITED)
    end, line = board.tally[MARKED], board.tally[BROKEN_LINE]
    _blame(board, used, first, line, load(board.known, line, 0), load(board.known, line, 1))
    for entry in range(end - 1, first, -1):
        if used[entry - first]:
            undo(board, entry)
            line, position, proved = mark_at(board, entry)
            empty = load(board.known, line, 0) | wide(proved) << position
            filled = load(board.known, line, 1) | wide(1 - proved) << position
            _blame(board, used, first, line, empty, filled)
    undo(board, first)
    return int(end - first)


def chain_from(board: Board, cell: Cell, value: int) -> Chain:
    """Why a cell cannot have this value. The board is left as it was."""
    used = np.zeros(board.width * board.height, np.int64)
    count, first = _trace(board, used, *cell, value), board.tally[MARKED]
    marks = board.trail[first : first + count][used[:count] == 1].tolist()
    check_budget(board)
    return Chain(cell, value, list(steps_in(marks)), int(board.tally[BROKEN_LINE]))
