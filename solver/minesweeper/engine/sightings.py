"""Noting each step on offer as one word, its key, from which Python later finds its patterns.

A key has four slots of 16 bits. Each number of the step fills one, in reading order: the cells
that it sees, what it reads, its column, and how many rows it lies below the number before. The
last slot of a step with fewer than four numbers sees no cell, and holds flags instead.
"""

from solver.core.difficulty import difficulty_of
from solver.minesweeper.engine.board import AROUND, MAX_SIGHTINGS, SHOWN, STRIDE, Board
from solver.runtime.kernels import INNER, OUTER, kernel

SLOT_BITS, KEY_SLOTS = 16, 4
READS_SHIFT, COLUMN_SHIFT, ROWS_SHIFT = 8, 11, 14

REDUCED, RUN_REDUCED, SETTLES_SEEN, SETTLES_UNSEEN, LONG = (1 << bit for bit in range(56, 61))
RUN_SHIFT = 61
"""From this bit, which of the RUNS a pair begins, counting from 1."""

CLEARS, FILLS = 1, 1 | 1 << READS_SHIFT
"""Counting has two kinds of step. A number that sees one cell stands for each, once a solve."""


@kernel(**INNER)
def sight(board: Board, key: int) -> None:
    board.swamped |= board.sighted == MAX_SIGHTINGS
    board.sighted = min(board.sighted + 1, MAX_SIGHTINGS)
    board.sightings[board.sighted - 1] = key


@kernel(**OUTER)
def keep_solve(board: Board) -> None:
    """Hold on to the difficulty and the sightings of the solve that has just ended."""
    kept = board.kept[board.kept_count]
    kept.first_sighting, kept.difficulty = board.kept_sightings, difficulty_of(board.strain)
    board.kept_count, board.kept_sightings = board.kept_count + 1, board.sighted


@kernel(**INNER)
def sight_counting(board: Board, kinds: int) -> None:
    fresh, board.counted = kinds & ~board.counted, kinds | board.counted
    if fresh & 1:
        sight(board, CLEARS)
    if fresh & 2:
        sight(board, FILLS)


@kernel(**INNER)
def chosen_key(board: Board) -> int:
    """The key of the chosen clues, which are at most four and overlap in a chain."""
    left = STRIDE
    top = board.chosen[0]
    for index in range(board.chosen_size):
        left, top = min(left, board.chosen[index] % STRIDE), min(top, board.chosen[index])
    key = 0
    for index in range(board.chosen_size):
        clue, place, before = board.chosen[index], 0, top
        for other in range(board.chosen_size):
            if board.chosen[other] < clue:
                place, before = place + 1, max(before, board.chosen[other])
        cover = board.cover[clue]
        sees = cover & 0x7 | cover >> 5 & 0x8 | cover >> 6 & 0x10 | cover >> 11 & 0xE0
        slot = (
            sees
            | board.need[clue] << READS_SHIFT
            | clue % STRIDE - left << COLUMN_SHIFT
            | clue // STRIDE - before // STRIDE << ROWS_SHIFT
        )
        key |= slot << SLOT_BITS * place
    return key


@kernel(**INNER)
def is_reduced(board: Board, clue: int) -> bool:
    return bool(board.need[clue] != board.number[clue])


@kernel(**INNER)
def counter_key(board: Board) -> int:
    """One key for a whole round of steps with the counter, from the cells that they claim."""
    key = 0
    for index in range(board.settled, board.claimed):
        seen = False
        for offset in AROUND:
            seen |= board.state[board.trail[index] + offset] == SHOWN
        key |= SETTLES_SEEN if seen else SETTLES_UNSEEN
    return key
