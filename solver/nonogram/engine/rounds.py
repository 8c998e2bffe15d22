"""Solving as a certificate does: each round takes all the steps of the simplest kind on offer.

These kernels are given the picture that the clues came from. They use it only to skip what must
fail: a true value never leads to a conflict.
"""

from typing import NamedTuple

import numpy as np

from solver.core.grid import Size
from solver.nonogram.engine.bits import Integers, load, lowest, pairs, store
from solver.nonogram.engine.board import (
    MARKED,
    NODES_LEFT,
    UNKNOWN,
    UNLIMITED,
    Board,
    assume,
    crossing,
    index_of,
    is_complete,
    length_of,
    mark,
    open_cells,
    options,
    undo,
    value_at,
)
from solver.nonogram.engine.line_techniques import Notes, blank_notes, simplest
from solver.nonogram.techniques import CONTRADICTION
from solver.runtime.kernels import INNER, OUTER, kernel

STALE = -1


class Desk(NamedTuple):
    """Working space for a solve, and its record."""

    offers: Integers
    """The simplest technique of each line: CONTRADICTION if it has none, STALE if it changed."""
    offered: Integers
    """The cells that this technique settles."""
    refuted: Integers
    """The cells that the shortest contradictions settle, in reading order."""
    log: Integers
    """Each round's technique, how many marks there were when it ended, and its offers: how many
    lines had a step of any kind or, where none had, how many cells a contradiction settled."""
    notes: Notes


def blank_desk(size: Size) -> Desk:
    lines, area = size.width + size.height, size.area
    offers, refuted = np.empty(lines, np.int64), np.empty(area, np.int64)
    return Desk(
        offers, pairs(lines), refuted, np.empty((area, 3), np.int64), blank_notes(max(size))
    )


@kernel(**OUTER)
def study(board: Board, desk: Desk, line: int) -> int:
    """Work out what a line offers. Returns its technique, or STALE if it has no placement."""
    empty, filled = load(board.known, line, 0), load(board.known, line, 1)
    may_empty, may_fill = options(board, line, empty, filled)
    technique = CONTRADICTION if may_empty | may_fill else STALE
    cells = (may_empty ^ may_fill) & open_cells(board, line)
    if cells:
        length = length_of(board, line)
        clue = board.blocks[board.bounds[line] : board.bounds[line + 1]]
        board.tally[NODES_LEFT] -= 2 + len(clue)
        technique, cells = simplest(desk.notes, clue, length, empty, filled, cells)
    desk.offers[line] = technique
    store(desk.offered, line, 0, cells & may_empty)
    store(desk.offered, line, 1, cells & may_fill)
    return technique


@kernel(**OUTER)
def shortest_contradictions(board: Board, desk: Desk, picture: Integers) -> int:
    """Note the cells whose wrong value meets a conflict in the fewest waves. Returns how many."""
    count, fewest, keep = 0, UNLIMITED, board.tally[MARKED]
    for row in range(board.height):
        cells = open_cells(board, row)
        while cells:
            column = lowest(cells)
            cells &= cells - 1
            index = row * board.width + column
            waves = assume(board, row, column, 1 - picture[index], fewest)
            second_solution = not waves and is_complete(board) and fewest == UNLIMITED
            undo(board, keep)
            if second_solution or board.tally[NODES_LEFT] < 0:
                return 0
            if waves:
                count = count + 1 if waves == fewest else 1
                desk.refuted[count - 1], fewest = index, waves
    return count


@kernel(**INNER)
def _take_offers(board: Board, desk: Desk, picture: Integers, technique: int) -> None:
    for line in range(len(desk.offers)):
        if desk.offers[line] == technique:
            cells = load(desk.offered, line, 0) | load(desk.offered, line, 1)
            while cells:
                position = lowest(cells)
                cells &= cells - 1
                if value_at(board, line, position) == UNKNOWN:
                    mark(board, line, position, picture[index_of(board, line, position)])


@kernel(**OUTER)
def solve_in_rounds(board: Board, desk: Desk, picture: Integers) -> int:
    """Go as far as logic and the budget allow, and log the rounds. Returns how many there were."""
    for line in range(len(desk.offers)):
        desk.offers[line] = STALE
    rounds = 0
    while not is_complete(board) and board.tally[NODES_LEFT] >= 0:
        technique, offers, start = CONTRADICTION, 0, board.tally[MARKED]
        for line in range(len(desk.offers)):
            if desk.offers[line] == STALE:
                study(board, desk, line)
            technique = min(technique, desk.offers[line])
            offers += desk.offers[line] < CONTRADICTION
        if technique < CONTRADICTION:
            _take_offers(board, desk, picture, technique)
        else:
            offers = shortest_contradictions(board, desk, picture)
            for index in desk.refuted[:offers]:
                mark(board, index // board.width, index % board.width, picture[index])
        if board.tally[MARKED] == start:
            break
        for entry in range(start, board.tally[MARKED]):
            line, position = board.trail[entry, 0], board.trail[entry, 1]
            desk.offers[line] = desk.offers[crossing(board, line, position)[0]] = STALE
        desk.log[rounds, 0], desk.log[rounds, 1] = technique, board.tally[MARKED]
        desk.log[rounds, 2] = offers
        rounds += 1
    return rounds
