"""Solving as a certificate does: each round takes all the steps of the simplest kind on offer."""

from typing import NamedTuple

import numpy as np

from solver.colour_nonogram.engine.board import (
    ALLOWED,
    COLUMN_ROOM,
    ROW_ROOM,
    TRIAL,
    Board,
    beyond,
    clue_at,
    keep_only,
    layer,
    pay_for_placing,
    place,
    place_noting,
    set_layer,
    unsettled,
)
from solver.colour_nonogram.engine.contradictions import shortest_contradictions
from solver.colour_nonogram.engine.line_techniques import simplest
from solver.colour_nonogram.techniques import (
    CONTRADICTION,
    CROSS_CHECK,
    LINE_ANALYSIS,
    MISSING_COLOUR,
    RULING_OUT,
)
from solver.nonogram.engine.bits import Integers, lowest, wide
from solver.nonogram.engine.board import MARKED, NODES_LEFT, crossing, length_of
from solver.nonogram.engine.lines import INLINE, LONGEST_IN_A_WORD
from solver.nonogram.engine.offers import (
    CHANGED,
    Offers,
    add_line,
    blank_offers,
    how_many,
    pop_line,
    set_kind,
    simplest_kind,
)
from solver.nonogram.engine.rounds import STALE
from solver.runtime.kernels import INNER, OUTER, jitable, kernel

NO_PICTURE = np.empty(0, np.int64)


class Desk(NamedTuple):
    """Working space for a solve, and its record."""

    offers: Offers
    """A line that settles no cell is of the kind CONTRADICTION."""
    offered: Integers
    """For each line, as layers, the cells that this technique settles."""
    allowed: Integers
    """For each line, as layers, what its placements give its cells."""
    starts: Integers
    """For each block of the board, on side 1, where those placements start it."""
    refuted: Integers
    log: Integers
    """Each round's technique, how many marks there were when it ended, and its offers."""


@jitable
def blank_desk(board: Board) -> Desk:
    most, layers = len(board.trail) // 2, board.layers
    return Desk(
        blank_offers(board.width + board.height),
        np.empty(layers.shape, np.int64),
        np.empty(layers.shape, np.int64),
        np.empty((len(board.blocks), 2, 2), np.int64),
        np.empty((most, 2), np.int64),
        np.empty((most, 3), np.int64),
    )


@kernel(**OUTER, forceinline=True)
def study(board: Board, desk: Desk, line: int, afresh: bool) -> int:
    """Work out what a line settles. Returns its technique, or STALE if the clues cannot be met.

    Unless it is studied afresh, a line keeps its placements until a mark rules one out.
    """
    layers, allowed = board.layers[line], desk.allowed[line]
    starts, is_new = desk.starts[board.bounds[line] :], afresh or bool(beyond(allowed, layers))
    pay_for_placing(board, line)
    if is_new and not place_noting(board, line, layers, allowed, starts):
        return STALE
    open_cells = unsettled(layers)
    if not open_cells:
        return CONTRADICTION
    technique, settled = CONTRADICTION, open_cells & ~unsettled(allowed)
    cells = settled
    if cells:
        board.tally[NODES_LEFT] -= 2
        length = length_of(board, line)
        seen = clue_at(board, line), starts, open_cells, layer(layers, 0), settled
        if length > LONGEST_IN_A_WORD:
            technique, cells = simplest((wide(1) << length) - 1, *seen)
        else:
            technique, cells = simplest((1 << length) - 1, *seen)
    room = board.layers[ROW_ROOM if line < board.height else COLUMN_ROOM]
    if technique >= LINE_ANALYSIS and beyond(allowed, room):
        for value in range(len(layers)):
            set_layer(board.layers[TRIAL], value, layer(allowed, value) & layer(room, value))
        if not place(board, line, board.layers[TRIAL], board.layers[ALLOWED]):
            return STALE
        more = open_cells & ~settled & ~unsettled(board.layers[ALLOWED])
        if more:
            technique, cells, allowed = MISSING_COLOUR, more, board.layers[ALLOWED]
    for value in range(len(layers) if cells else 0):
        set_layer(desk.offered[line], value, cells & layer(allowed, value))
    return technique


@kernel(**INLINE)
def _keep(board: Board, desk: Desk, line: int, position: int, values: int) -> None:
    keep_only(board, line, position, values)
    add_line(desk.offers, CHANGED, line)
    add_line(desk.offers, CHANGED, crossing(board, line, position)[0])


@kernel(**INLINE)
def _take_offers(board: Board, desk: Desk, technique: int) -> None:
    for _ in range(how_many(desk.offers, technique)):
        line = pop_line(desk.offers, technique)
        for value in range(board.layers.shape[1]):
            cells = layer(desk.offered[line], value)
            while cells:
                _keep(board, desk, line, lowest(cells), 1 << value)
                cells &= cells - 1


@kernel(**INNER)
def _allowed_at(desk: Desk, line: int, position: int) -> int:
    values = 0
    for value in range(desk.allowed.shape[1]):
        values |= (desk.allowed[line, value, position >> 6] >> (position & 63) & 1) << value
    return values


@kernel(**INNER)
def _narrow(board: Board, desk: Desk, technique: int) -> int:
    """Take the steps of CROSS_CHECK or RULING_OUT. Returns how many cells they change."""
    changed = 0
    for line in range(board.height if technique == CROSS_CHECK else len(desk.offers.kinds)):
        # No line settles a cell alone, so every step is at a cell that this one narrows.
        cells = beyond(board.layers[line], desk.allowed[line])
        while cells:
            position, cells = lowest(cells), cells & cells - 1
            values = _allowed_at(desk, line, position)
            if technique == CROSS_CHECK:
                values &= _allowed_at(desk, board.height + position, line)
            if technique == RULING_OUT or not values & values - 1:
                _keep(board, desk, line, position, values)
                changed += 1
    board.tally[NODES_LEFT] -= len(board.sets) // 8
    return changed


@kernel(**OUTER)
def solve_in_rounds(board: Board, desk: Desk, picture: Integers, rounds: int, most: int) -> int:
    """Carry on from so many rounds, as far as logic, the budget and `most` rounds allow.

    Returns how many rounds are logged, or STALE if the clues cannot be met. Contradiction steps
    need the picture, as a set for each cell, to skip the values that never lead to a conflict.
    """
    lines, first = len(desk.offers.kinds), rounds
    for line in range(lines):
        add_line(desk.offers, CHANGED, line)
    while rounds < most and board.tally[NODES_LEFT] >= 0:
        is_broken = False
        for _ in range(how_many(desk.offers, CHANGED)):
            line = pop_line(desk.offers, CHANGED)
            technique = study(board, desk, line, rounds == first)
            is_broken |= technique == STALE
            set_kind(desk.offers, line, CONTRADICTION if is_broken else technique)
        if is_broken:
            return STALE
        technique = simplest_kind(desk.offers, 0, CONTRADICTION)
        offers = lines - how_many(desk.offers, CONTRADICTION)
        if technique < CONTRADICTION:
            _take_offers(board, desk, technique)
        else:
            technique, offers = CROSS_CHECK, _narrow(board, desk, CROSS_CHECK)
        if not offers:
            # Most notes lead nowhere, so having many on offer does not make the round easier.
            technique, offers = RULING_OUT, min(1, _narrow(board, desk, RULING_OUT))
        if not offers:
            technique, offers = CONTRADICTION, shortest_contradictions(board, picture, desk.refuted)
            for index in range(offers):
                row, column = divmod(desk.refuted[index, 0], board.width)
                _keep(board, desk, row, column, ~(1 << desk.refuted[index, 1]))
        if not offers:
            break
        desk.log[rounds, 0], desk.log[rounds, 1] = technique, board.tally[MARKED]
        desk.log[rounds, 2] = offers
        rounds += 1
    return rounds
