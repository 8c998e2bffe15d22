"""Contradiction steps: taking them all, finding the shortest, and tracing what one rests on."""

from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from solver.colour_nonogram.engine.board import (
    ALLOWED,
    TRIAL,
    Board,
    keep_only,
    layer,
    place,
    propagate,
    set_layer,
    undo,
)
from solver.nonogram.engine.bits import Integers, wide
from solver.nonogram.engine.board import (
    BROKEN_LINE,
    MARKED,
    NODES_LEFT,
    UNLIMITED,
    check_budget,
    crossing,
    index_of,
    mark_at,
)
from solver.runtime.kernels import INNER, OUTER, kernel

Pairs = list[tuple[int, int]]
"""Positions in a line, each with a value."""


class Chain(NamedTuple):
    """An assumption, and the line steps by which it breaks a line."""

    cell: int
    assumed: int
    steps: list[tuple[int, Pairs]]
    """Each line, and what it rules out."""
    broken_line: int


@kernel(**OUTER)
def take_contradiction_steps(board: Board, tried: Integers) -> bool:
    """Take them in any order until there is none. Returns whether the clues can still be met."""
    marked = -1
    while marked != board.tally[MARKED]:
        marked = board.tally[MARKED]
        board.tally[NODES_LEFT] -= len(tried) // 8
        for cell in range(len(tried)):
            tried[cell] = 0
        for cell in range(len(tried)):
            row, column = divmod(cell, board.width)
            for value in range(board.layers.shape[1]):
                values, keep = board.sets[cell], board.tally[MARKED]
                if values == 1 << value or not (values & ~tried[cell]) >> value & 1:
                    continue
                if board.tally[NODES_LEFT] < 0:
                    return True
                keep_only(board, row, column, 1 << value)
                refuted = propagate(board, cell, UNLIMITED)
                # What follows from an assumption that holds up need not be tried in its turn.
                for entry in range(keep, keep if refuted else board.tally[MARKED]):
                    index = index_of(board, board.trail[entry, 0], board.trail[entry, 1])
                    if not board.sets[index] & board.sets[index] - 1:
                        tried[index] |= board.sets[index]
                undo(board, keep)
                if refuted:
                    keep_only(board, row, column, ~(1 << value))
                    if propagate(board, cell, UNLIMITED):
                        return False
    return True


@kernel(**OUTER)
def shortest_contradictions(board: Board, picture: Integers, refuted: Integers) -> int:
    """List each cell and wrong value that meet a conflict in the fewest waves. Returns how many."""
    count, fewest, keep = 0, UNLIMITED, board.tally[MARKED]
    for cell in range(len(picture)):
        for value in range(board.layers.shape[1]):
            if (board.sets[cell] & ~picture[cell]) >> value & 1:
                keep_only(board, cell // board.width, cell % board.width, 1 << value)
                waves = propagate(board, cell, fewest)
                undo(board, keep)
                if board.tally[NODES_LEFT] < 0:
                    return 0
                if waves:
                    count = count + 1 if waves == fewest else 1
                    refuted[count - 1, 0], refuted[count - 1, 1], fewest = cell, value, waves
    return count


@kernel(**INNER)
def _blame(board: Board, used: Integers, first: int, line: int, at: int, assumed: int) -> None:
    """Flag the marks since `first` without which a line would have a placement.

    Unless `assumed` is negative, the cell `at` is given that value, and that is what breaks it.
    """
    trial = board.layers[TRIAL]
    for value in range(len(trial)):
        barred = wide(1) << at if 0 <= assumed != value else wide(0)
        set_layer(trial, value, layer(board.layers[line], value) & ~barred)
    board.tally[NODES_LEFT] -= (board.tally[MARKED] - first) // 32
    for entry in range(board.tally[MARKED] - 1, first - 1, -1):
        source, position, value = mark_at(board, entry)
        if source != line:
            source, position = crossing(board, source, position)
        if source == line and position != at and not used[entry - first]:
            cells = layer(trial, value)
            set_layer(trial, value, cells | wide(1) << position)
            if place(board, line, trial, board.layers[ALLOWED]):
                used[entry - first] = 1
                set_layer(trial, value, cells)


@kernel(**OUTER)
def _trace(board: Board, used: Integers, first: int, broken_line: int) -> None:
    if broken_line >= 0:
        _blame(board, used, first, broken_line, -1, -1)
    for entry in range(board.tally[MARKED] - 1, first - 1, -1):
        if used[entry - first]:
            undo(board, entry)
            line, position, value = mark_at(board, entry)
            _blame(board, used, first, line, position, value)
    undo(board, first)


def steps_behind(
    board: Board, first: int, used: Integers, broken_line: int = -1
) -> list[tuple[int, Pairs]]:
    """Undo the marks since `first`, and list those that the flagged ones or a conflict rest on."""
    _trace(board, used, first, broken_line)
    check_budget(board)
    marks = board.trail[first : first + len(used)][used == 1].tolist()
    return [
        (line, sorted((position, value) for _, position, value in group))
        for line, group in groupby(marks, itemgetter(0))
    ]


def chain_from(board: Board, cell: int, value: int, lines: int) -> Chain:
    """Why a cell cannot have a value, looking first at `lines`, as `propagate` does."""
    keep = board.tally.item(MARKED)
    keep_only(board, *divmod(cell, board.width), 1 << value)
    first = board.tally.item(MARKED)
    propagate(board, lines, UNLIMITED)
    used, broken = np.zeros(board.tally[MARKED] - first, np.int64), board.tally.item(BROKEN_LINE)
    steps = steps_behind(board, first, used, broken)
    undo(board, keep)
    return Chain(cell, value, steps, broken)
