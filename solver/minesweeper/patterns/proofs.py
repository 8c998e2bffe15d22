"""The steps of two or three numbers in many puzzles' certificates, without making the certificates.

The pattern book counts millions of steps, and a certificate takes many times as long to write
out as its puzzle does to solve. So a kernel reads the engine's log, and leaves out the steps that
a certificate would.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from solver.census.permutation import Keys
from solver.core.grid import Size
from solver.minesweeper.engine.board import (
    AROUND,
    CELLS,
    CLUE,
    END,
    LOG_LENGTH,
    MAX_SIGHTINGS,
    MINE_COUNT,
    ORIGIN,
    ROLES,
    SAFE,
    STRIDE,
    TECHNIQUE_COUNT,
    UNKNOWN,
    UNLIMITED,
    Board,
    count_numbers,
    new_board,
)
from solver.minesweeper.engine.claims import advance
from solver.minesweeper.engine.rounds import begin, is_solved, offer
from solver.minesweeper.generate.keys import layouts_and_starts
from solver.minesweeper.puzzle import MINE, Minefield
from solver.runtime.kernels import INNER, OUTER, kernel

OFFER = np.dtype([("puzzle", "i8"), ("round", "i8"), ("key", "i8"), ("in_proof", "i8")], align=True)
"""A step on offer: its puzzle's place in the batch, its round, and its key as a sighting."""
Offers = NDArray[np.void]
Marks = NDArray[np.int64]


class Batch(NamedTuple):
    """No-guess puzzles of one size, as arrays."""

    size: Size
    mined: NDArray[np.bool_]
    starts: NDArray[np.int64]
    """The index of each one's start."""

    @classmethod
    def of(cls, puzzles: Sequence[Minefield]) -> Self:
        signs = np.frombuffer("".join(puzzle.layout for puzzle in puzzles).encode(), np.uint8)
        starts = np.array([puzzle.start_index for puzzle in puzzles], np.int64)
        return cls(puzzles[0].size, signs == ord(MINE), starts)

    @classmethod
    def of_keys(cls, size: Size, keys: Keys) -> Self:
        """From a census's keys, with no Python object made for each puzzle."""
        layouts, starts = layouts_and_starts(size, keys)
        return cls(size, layouts[:, np.newaxis] >> np.arange(size.area) & 1 != 0, starts)


def small_steps_of(batch: Batch) -> Offers:
    """Every step of two or three numbers that is on offer in a batch's puzzles."""
    size = batch.size
    layouts = batch.mined.reshape(-1, size.height, size.width)
    starts = ORIGIN + batch.starts // size.width * STRIDE + batch.starts % size.width
    board, parts, done = new_board(size, 0, UNLIMITED), [], 0
    board["logging"], board["spare_room"] = True, LOG_LENGTH // 2
    offers = np.empty(2 * MAX_SIGHTINGS, OFFER)
    while done < len(starts):
        marks, pending = np.zeros((2, CELLS), np.int64)
        done, count = _solve_each(board, layouts, starts, done, offers, marks, pending)
        parts.append(offers[:count].copy())
    return np.concatenate(parts)


@kernel(**OUTER)
def _solve_each(
    board: Board,
    layouts: NDArray[np.bool_],
    starts: NDArray[np.int64],
    puzzle: int,
    offers: Offers,
    marks: Marks,
    pending: Marks,
) -> tuple[int, int]:
    """Go on from a puzzle while there is room for its offers. Returns where both have got to."""
    count = 0
    while puzzle < len(starts) and count + MAX_SIGHTINGS <= len(offers):
        _lay(board, layouts[puzzle])
        begin(board, starts[puzzle])
        while not is_solved(board):
            board.log_size = board.step_start = board.sighted = 0
            used = board.techniques
            size = offer(board)
            if not size:
                break
            if 2 <= size <= 3 and board.offered != MINE_COUNT:
                found = offers[count : count + board.sighted]
                for index in range(len(found)):
                    step = found[index]
                    step.puzzle, step.round, step.key = puzzle, board.round, board.sightings[index]
                    step.in_proof = False
                # A technique's first step goes to the front of its round, and always stays.
                _pick(board, found, used, True, marks, pending, count + 1)
                _pick(board, found, used, False, marks, pending, count + 1)
                count += len(found)
            advance(board)
        puzzle += 1
    return puzzle, count


@kernel(**INNER)
def _lay(board: Board, layout: NDArray[np.bool_]) -> None:
    board.mines = 0
    for row in range(board.height):
        for column in range(board.width):
            board.mined[ORIGIN + row * STRIDE + column] = layout[row, column]
            board.mines += layout[row, column]
    count_numbers(board)


@kernel(**INNER)
def _pick(
    board: Board, steps: Offers, used: int, firsts: bool, marks: Marks, pending: Marks, mark: int
) -> None:
    """Keep the techniques' first steps in the log, or else each other that settles a fresh cell."""
    step = start = 0
    for end in range(min(board.log_size, LOG_LENGTH)):
        if board.log[end] % ROLES != END:
            continue
        technique = board.log[end] // ROLES % TECHNIQUE_COUNT
        is_first, used = not used >> technique & 1, used | 1 << technique
        if is_first == firsts:
            fresh = False
            for index in range(start, end):
                cell, role = board.log[index] // ROLES, board.log[index] % ROLES
                if role != CLUE and marks[cell] != mark:
                    fresh = True
                    _mark(board, cell, role == SAFE, marks, pending, mark)
            steps[step].in_proof = is_first or fresh
        step, start = step + 1, end + 1


@kernel(**INNER)
def _mark(board: Board, cell: int, is_safe: bool, marks: Marks, pending: Marks, mark: int) -> None:
    """Mark a cell as settled in this round, with all that cascades from it."""
    marks[cell], pending[0], size = mark, cell, int(is_safe)
    while size:
        size -= 1
        zero = pending[size]
        if board.number[zero] == 0:
            for offset in AROUND:
                near = zero + offset
                if marks[near] != mark and board.blank_state[near] == UNKNOWN:
                    marks[near], pending[size] = mark, near
                    size += 1
