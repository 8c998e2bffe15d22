"""Solving as a certificate does: each round takes all the steps of the simplest kind on offer.

These kernels are given the picture that the clues came from. They use it only to skip what must
fail: a true value never leads to a conflict.
"""

from typing import NamedTuple

import numpy as np

from solver.core.grid import Size
from solver.nonogram.engine.bits import Bits, Integers, load, lowest, pairs, store, wide
from solver.nonogram.engine.board import (
    MARKED,
    NODES_LEFT,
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
)
from solver.nonogram.engine.line_techniques import (
    INLINE,
    Notes,
    blank_notes,
    by_counting,
    by_pieces,
)
from solver.nonogram.engine.lines import possible
from solver.nonogram.techniques import CONTRADICTION, LINE_ANALYSIS, OVERLAP
from solver.runtime.kernels import OUTER, jitable, kernel

STALE = -1
UNNAMED = CONTRADICTION + 1
"""The offer of a line that has a step past overlap, until a round has nothing simpler."""
TAKEN, PROVED = range(2)
SOLVED = 127
"""A place past the end of any line, which is among its proved cells once it has been solved."""


class Desk(NamedTuple):
    """Working space for a solve, and its record."""

    offers: Integers
    """The simplest technique of each line: CONTRADICTION if it has none, STALE if it changed."""
    offered: Integers
    """The cells that this technique settles. `study` has a side for each value. In rounds they are
    on the side TAKEN, and PROVED has all that the line was last found to prove."""
    refuted: Integers
    """The cells that the shortest contradictions settle, in reading order."""
    log: Integers
    """Each round's technique, how many marks there were when it ended, and its offers: how many
    lines had a step of any kind or, where none had, how many cells a contradiction settled."""
    notes: Notes


@jitable
def blank_desk(size: Size) -> Desk:
    lines, area = size.width + size.height, size.width * size.height
    offers, refuted = np.empty(lines, np.int64), np.empty(area, np.int64)
    return Desk(
        offers,
        pairs(lines),
        refuted,
        np.empty((area, 3), np.int64),
        blank_notes(max(size.width, size.height)),
    )


@kernel(inline="always")
def _clue_of(board: Board, line: int) -> Integers:
    return board.blocks[board.bounds[line] : board.bounds[line + 1]]


@kernel(**OUTER)
def study(board: Board, desk: Desk, line: int) -> int:
    """Work out what a line offers. Returns its technique, or STALE if it has no placement."""
    empty, filled = load(board.known, line, 0), load(board.known, line, 1)
    may_empty, may_fill = options(board, line, empty, filled)
    technique = CONTRADICTION if may_empty | may_fill else STALE
    cells = (may_empty ^ may_fill) & open_cells(board, line)
    if cells:
        clue, length = _clue_of(board, line), length_of(board, line)
        board.tally[NODES_LEFT] -= 2 + len(clue)
        technique, named = by_pieces(desk.notes, clue, length, empty, filled)
        simpler, counted = by_counting(clue, length, empty, filled)
        technique, cells = (simpler, counted) if counted else (technique, named if named else cells)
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


@kernel(**INLINE)
def _proved(board: Board, line: int) -> Bits:
    """The cells that a line's placements agree on, marked or not."""
    empty, filled = load(board.known, line, 0), load(board.known, line, 1)
    clue, length = _clue_of(board, line), length_of(board, line)
    may_empty, may_fill = possible(clue, length, empty, filled, board.scratch)
    return may_empty ^ may_fill


@kernel(**INLINE)
def _glance(board: Board, desk: Desk, line: int) -> int:
    """What `study` says of a line, or else UNNAMED, at the same cost in nodes.

    What a line has once proved stays proved, so it is solved again only if nothing else shows
    that it has a step, and it has a mark that it did not prove itself.
    """
    clue, unsettled = _clue_of(board, line), open_cells(board, line)
    board.tally[NODES_LEFT] -= 1 + len(clue) // 3
    if not unsettled:
        return CONTRADICTION
    empty, filled = load(board.known, line, 0), load(board.known, line, 1)
    technique, cells = by_counting(clue, length_of(board, line), empty, filled)
    if not cells:
        proved = load(desk.offered, line, PROVED)
        if not bool(proved & unsettled) and (empty | filled | wide(1) << SOLVED) & ~proved:
            proved = _proved(board, line) | wide(1) << SOLVED
            store(desk.offered, line, PROVED, proved)
        if not proved & unsettled:
            return CONTRADICTION
        technique = UNNAMED
    board.tally[NODES_LEFT] -= 2 + len(clue)
    store(desk.offered, line, TAKEN, cells)
    return technique


@kernel(**INLINE)
def _name(board: Board, desk: Desk, line: int) -> int:
    empty, filled = load(board.known, line, 0), load(board.known, line, 1)
    clue, length = _clue_of(board, line), length_of(board, line)
    technique, cells = by_pieces(desk.notes, clue, length, empty, filled)
    if technique == LINE_ANALYSIS:
        cells = _proved(board, line) & ~(empty | filled)
    store(desk.offered, line, TAKEN, cells)
    return technique


@kernel(**INLINE)
def _take_offers(board: Board, desk: Desk, picture: Integers, technique: int) -> None:
    for line in range(len(desk.offers)):
        if desk.offers[line] == technique:
            cells = load(desk.offered, line, TAKEN) & open_cells(board, line)
            while cells:
                position = lowest(cells)
                cells &= cells - 1
                mark(board, line, position, picture[index_of(board, line, position)])


@kernel(**OUTER)
def solve_in_rounds(board: Board, desk: Desk, picture: Integers) -> int:
    """Go as far as logic and the budget allow, and log the rounds. Returns how many there were."""
    for line in range(len(desk.offers)):
        desk.offers[line] = STALE
        store(desk.offered, line, PROVED, 0)
    rounds = 0
    while not is_complete(board) and board.tally[NODES_LEFT] >= 0:
        technique, offers, start = CONTRADICTION, 0, board.tally[MARKED]
        for line in range(len(desk.offers)):
            if desk.offers[line] == STALE:
                desk.offers[line] = _glance(board, desk, line)
            technique = min(technique, desk.offers[line])
            offers += desk.offers[line] != CONTRADICTION
        for line in range(len(desk.offers) if technique > OVERLAP else 0):
            if desk.offers[line] == UNNAMED:
                desk.offers[line] = _name(board, desk, line)
                technique = min(technique, desk.offers[line])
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
