"""The generator's two methods. An attempt deals one layout, and ends with it solved or dropped."""

import numpy as np
from numpy.typing import NDArray

from solver.minesweeper import puzzle
from solver.minesweeper.engine.bits import count_bits
from solver.minesweeper.engine.board import MAX_KEPT, SAFE, SHOWN, Board, row_of
from solver.minesweeper.engine.claims import advance, claim
from solver.minesweeper.engine.rounds import (
    begin,
    first_zero,
    is_solved,
    is_undecided,
    proceed,
    profile_code,
)
from solver.minesweeper.engine.sightings import keep_solve
from solver.minesweeper.generate.dealing import NOWHERE, any_cell, below, deal, has_coin_toss, mend
from solver.runtime.kernels import INNER, OUTER, kernel

ATTEMPT_WORK_PER_CELL = 2_000
SIGNS = (ord(puzzle.SAFE), ord(puzzle.MINE))


@kernel(inline="always")
def _solves(board: Board, start: int) -> bool:
    """Whether the start is no-guess and not trivial."""
    begin(board, start)
    board.opening = first_zero(board)
    return not is_solved(board) and proceed(board)


@kernel(**INNER)
def _list_zeros(board: Board) -> int:
    count = 0
    for row in range(board.height):
        for cell in range(*row_of(board, row)):
            board.zeros[count] = cell
            count += board.number[cell] | board.mined[cell] == 0
    return count


@kernel(**INNER)
def _drop_shown_zeros(board: Board, count: int) -> int:
    """Drop the starts that are now shown, and return how many are left.

    A start that a failed solve has shown can only lead to less.
    """
    kept = 0
    for index in range(count):
        board.zeros[kept] = board.zeros[index]
        kept += board.state[board.zeros[index]] != SHOWN
    return kept


@kernel(inline="always")
def _draw(board: Board, start: int) -> bool:
    """Keep a layout if any opening solves it, so that all no-guess layouts are equally likely."""
    deal(board, start)
    if has_coin_toss(board):
        return False
    board.zeros[0] = start
    count, tried_together = _list_zeros(board) if start == NOWHERE else 1, False
    while count:
        if _solves(board, board.zeros[below(board, count)]):
            return True
        count = _drop_shown_zeros(board, count)
        if count > 1 and not tried_together:
            # If all the openings together leave it stuck, then so does each.
            for index in range(count):
                claim(board, board.zeros[index], SAFE)
            advance(board)
            tried_together = proceed(board)
            count = count if tried_together else 0
    return False


@kernel(inline="always")
def _repair(board: Board, start: int) -> bool:
    """Mend a layout wherever it sticks, until a solve from the start needs no mending."""
    while start == NOWHERE:
        cell = any_cell(board)
        room = board.width * board.height - 1 - count_bits(board.blank_cover[cell])
        start = cell if room > board.mines else NOWHERE
    deal(board, start)
    while not _solves(board, start):
        if board.work > board.budget or is_solved(board):
            return False
        while mend(board, start) and not proceed(board) and not is_undecided(board):
            pass
    return True


@kernel(**OUTER)
def run_attempts(
    board: Board,
    start: int,
    repairing: bool,
    work: int,
    wanted: tuple[int, int],
    found: NDArray[np.int64],
    layouts: NDArray[np.uint8],
) -> tuple[int, int]:
    """Make attempts until the work is done or `found` is full. Returns both of their counts.

    A puzzle is kept if the bits of its code under the mask wanted[0] are wanted[1]. Its opening and
    its code go in `found`, its characters in `layouts`, and its solve among those that the board
    keeps. A start of NOWHERE is left to chance.
    """
    limit = board.budget
    count = attempts = board.kept_count = board.kept_sightings = 0
    while board.work < min(work, limit) and count < min(len(found), MAX_KEPT):
        attempts += 1
        board.budget = min(limit, board.work + ATTEMPT_WORK_PER_CELL * board.width * board.height)
        if not (_repair(board, start) if repairing else _draw(board, start)):
            continue
        code = profile_code(board)
        if code & wanted[0] == wanted[1] and not is_undecided(board):
            found[count, 0], found[count, 1] = board.opening, code
            for row in range(board.height):
                first, _ = row_of(board, row)
                for column in range(board.width):
                    layouts[count, row, column] = SIGNS[board.mined[first + column]]
            keep_solve(board)
            count += 1
    board.budget = limit
    return count, attempts
