"""Every no-guess puzzle of a small grid.

The fast path finds them without deduction. It starts from all the layouts that have a zero at the
start, and splits them as a player would tell them apart: by the counter, then by the number on any
cell that is safe in the whole group. A layout that ends up alone needs no guess. The engine then
grades each.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.grid import Size
from solver.kernels import INNER, OUTER, kernel
from solver.minesweeper.engine.bits import count_bits, lowest_bit
from solver.minesweeper.engine.board import (
    MAX_KEPT,
    ORIGIN,
    STRIDE,
    UNLIMITED,
    Board,
    cell_at,
    count_numbers,
    new_board,
)
from solver.minesweeper.engine.rounds import begin, first_zero, is_solved, proceed, profile_code
from solver.minesweeper.engine.sightings import keep_solve
from solver.minesweeper.patterns.bulk import drain_kept
from solver.minesweeper.puzzle import MINE, SAFE, Minefield, neighbours_in
from solver.survey import Progress, Survey, check_census_size

START_SHIFT = 25
"""A key is a bit a cell, and from this bit the start. Addresses rest on it: it never changes."""
NOT_LISTED = -1

Layouts = NDArray[np.uint32]
Columns = tuple[NDArray[Any], ...]
"""The arrays of a Survey, for some of its puzzles."""


def key_of(puzzle: Minefield) -> int:
    layout = sum(1 << index for index, cell in enumerate(puzzle.layout) if cell == MINE)
    return layout | puzzle.start_index << START_SHIFT


def puzzle_of(size: Size, key: int) -> Minefield:
    key = int(key)
    layout = "".join(MINE if key >> index & 1 else SAFE for index in range(size.area))
    return Minefield(size, layout, divmod(key >> START_SHIFT, size.width))


def survey(size: Size, jobs: int, progress: Progress) -> Survey:
    check_census_size(size, START_SHIFT)
    parts: list[Columns] = []
    with ThreadPoolExecutor(jobs) as threads:
        for done, more in enumerate(threads.map(partial(_survey_start, size), range(size.area)), 1):
            parts += more
            progress(done / size.area)
    return Survey(*map(np.concatenate, zip(*parts, strict=True)))


def _survey_start(size: Size, start: int) -> list[Columns]:
    around = np.array([sum(1 << near for near in cells) for cells in neighbours_in(size)])
    layouts = _no_guess_layouts(around, start)
    board, parts = new_board(size, 0, UNLIMITED), list[Columns]()
    for batch in np.split(layouts, range(MAX_KEPT, len(layouts), MAX_KEPT)):
        codes = np.empty(len(batch), np.int64)
        _grade(board, cell_at(*divmod(start, size.width)), batch, codes)
        listed = codes != NOT_LISTED
        keys = batch[listed] | np.uint32(start << START_SHIFT)
        parts.append((keys, codes[listed], *drain_kept(board)))
    return parts


def _no_guess_layouts(around: NDArray[np.int64], start: int) -> Layouts:
    layouts = np.zeros(1, np.uint32)
    for cell in range(len(around)):
        if cell != start and not around[start] >> cell & 1:
            layouts = np.concatenate((layouts, layouts | np.uint32(1 << cell)))
    alone = np.zeros(len(layouts), np.bool_)
    groups = np.empty((len(around) * (len(around) + 1), 3), np.int64)
    ends = np.empty(len(around) + 1, np.int64)
    _tell_apart(layouts, around, alone, np.empty_like(layouts), groups, ends)
    return layouts[alone]


@kernel(**INNER)
def _sort_by_clue(group: Layouts, clue: int, spare: Layouts, ends: NDArray[np.int64]) -> None:
    """Sort layouts by their number of mines under a mask, and note where each number ends."""
    for number in range(len(ends)):
        ends[number] = 0
    for index in range(len(group)):
        spare[index] = group[index]
        ends[count_bits(group[index] & clue)] += 1
    first = 0
    for number in range(len(ends)):
        ends[number], first = first, first + ends[number]
    for index in range(len(group)):
        number = count_bits(spare[index] & clue)
        group[ends[number]] = spare[index]
        ends[number] += 1


@kernel(**OUTER)
def _tell_apart(
    layouts: Layouts,
    around: NDArray[np.int64],
    alone: NDArray[np.bool_],
    spare: Layouts,
    groups: NDArray[np.int64],
    ends: NDArray[np.int64],
) -> None:
    """Mark the layouts that a player could tell from all others.

    Each stacked group is a run of layouts that look alike, and the cells unread in it.
    """
    counter = 1 << len(around)  # It is read first, as a cell beyond the grid that touches them all.
    groups[0, 0], groups[0, 1], groups[0, 2] = 0, len(layouts), 2 * counter - 1
    stacked = 1
    while stacked:
        stacked -= 1
        first, last, unread = groups[stacked, 0], groups[stacked, 1], groups[stacked, 2]
        safe = unread
        for index in range(first, last):
            safe &= ~np.int64(layouts[index])
        alone[first] = last - first == 1
        if alone[first] or not safe:
            continue
        read = counter if safe & counter else safe & -safe
        clue = counter - 1 if read == counter else around[lowest_bit(read)]
        _sort_by_clue(layouts[first:last], clue, spare, ends)
        low = first
        for number in range(count_bits(clue) + 1):
            high = first + ends[number]
            groups[stacked, 0], groups[stacked, 1], groups[stacked, 2] = low, high, unread ^ read
            stacked += high > low
            low = high


@kernel(**OUTER)
def _grade(board: Board, start: int, layouts: Layouts, codes: NDArray[np.int64]) -> None:
    for index in range(len(layouts)):
        layout = layouts[index] & (1 << START_SHIFT) - 1
        board.mines = count_bits(layout)
        for row in range(board.height):
            for column in range(board.width):
                board.mined[ORIGIN + row * STRIDE + column] = layout & 1
                layout >>= 1
        count_numbers(board)
        begin(board, start)
        listed = first_zero(board) == start and not is_solved(board) and proceed(board)
        codes[index] = profile_code(board) if listed else NOT_LISTED
        if listed:
            keep_solve(board)
