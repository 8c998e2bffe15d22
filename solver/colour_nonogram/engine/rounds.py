"""Solving as a certificate does: each round takes all the steps of the simplest kind on offer."""

from typing import NamedTuple

import numpy as np

from solver.colour_nonogram.engine.board import (
    ALLOWED,
    COLUMN_ROOM,
    ROW_ROOM,
    TRIAL,
    Board,
    keep_only,
    layer,
    place,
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
from solver.nonogram.engine.board import MARKED, NODES_LEFT, crossing, index_of
from solver.nonogram.engine.rounds import STALE
from solver.runtime.kernels import INNER, OUTER, jitable, kernel

NO_PICTURE = np.empty(0, np.int64)


class Desk(NamedTuple):
    """Working space for a solve, and its record."""

    offers: Integers
    """The simplest technique by which each line settles a cell: CONTRADICTION if there is none."""
    offered: Integers
    """For each line, as layers, the cells that this technique settles."""
    allowed: Integers
    """For each line, as layers, what its placements give its cells."""
    refuted: Integers
    log: Integers
    """Each round's technique, how many marks there were when it ended, and its offers."""


@jitable
def blank_desk(board: Board) -> Desk:
    most, layers = len(board.trail) // 2, board.layers
    return Desk(
        np.empty(board.width + board.height, np.int64),
        np.empty(layers.shape, np.int64),
        np.empty(layers.shape, np.int64),
        np.empty((most, 2), np.int64),
        np.empty((most, 3), np.int64),
    )


@kernel(**OUTER, forceinline=True)
def study(board: Board, desk: Desk, line: int) -> int:
    """Work out what a line settles. Returns its technique, or STALE if the clues cannot be met."""
    layers, allowed = board.layers[line], desk.allowed[line]
    if not place(board, line, layers, allowed):
        return STALE
    open_cells = unsettled(layers)
    if not open_cells:
        return CONTRADICTION
    technique, settled = CONTRADICTION, open_cells & ~unsettled(allowed)
    cells = settled
    if cells:
        board.tally[NODES_LEFT] -= 2
        technique, cells = simplest(board, line, cells)
    if technique >= LINE_ANALYSIS:
        room, trial = board.layers[ROW_ROOM if line < board.height else COLUMN_ROOM], wide(0)
        for value in range(len(layers)):
            trial |= layer(allowed, value) & ~layer(room, value)
            set_layer(board.layers[TRIAL], value, layer(allowed, value) & layer(room, value))
        if trial:
            if not place(board, line, board.layers[TRIAL], board.layers[ALLOWED]):
                return STALE
            more = open_cells & ~settled & ~unsettled(board.layers[ALLOWED])
            if more:
                technique, cells, allowed = MISSING_COLOUR, more, board.layers[ALLOWED]
    for value in range(len(layers)):
        set_layer(desk.offered[line], value, cells & layer(allowed, value))
    return technique


@kernel(**INNER, forceinline=True)
def _take_offers(board: Board, desk: Desk, technique: int) -> None:
    for line in range(len(desk.offers)):
        if desk.offers[line] == technique:
            for value in range(board.layers.shape[1]):
                cells = layer(desk.offered[line], value)
                while cells:
                    keep_only(board, line, lowest(cells), 1 << value)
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
    for line in range(board.height if technique == CROSS_CHECK else len(desk.offers)):
        cells = unsettled(board.layers[line])
        while cells:
            position, cells = lowest(cells), cells & cells - 1
            values = _allowed_at(desk, line, position)
            if technique == CROSS_CHECK:
                values &= _allowed_at(desk, board.height + position, line)
            is_step = technique == RULING_OUT or not values & values - 1
            if is_step and board.sets[index_of(board, line, position)] & ~values:
                keep_only(board, line, position, values)
                changed += 1
    board.tally[NODES_LEFT] -= len(board.sets) // 8
    return changed


@kernel(**OUTER)
def solve_in_rounds(board: Board, desk: Desk, picture: Integers, rounds: int, most: int) -> int:
    """Carry on from so many rounds, as far as logic, the budget and `most` rounds allow.

    Returns how many rounds are logged, or STALE if the clues cannot be met. Contradiction steps
    need the picture, as a set for each cell, to skip the values that never lead to a conflict.
    """
    for line in range(len(desk.offers)):
        desk.offers[line] = STALE
    while rounds < most and board.tally[NODES_LEFT] >= 0:
        technique, offers, start = CONTRADICTION, 0, board.tally[MARKED]
        for line in range(len(desk.offers)):
            if desk.offers[line] == STALE:
                desk.offers[line] = study(board, desk, line)
            technique = min(technique, desk.offers[line])
            offers += desk.offers[line] < CONTRADICTION
        if technique == STALE:
            return STALE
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
                keep_only(board, row, column, ~(1 << desk.refuted[index, 1]))
        if not offers:
            break
        for entry in range(start, board.tally[MARKED]):
            line, position = board.trail[entry, 0], board.trail[entry, 1]
            desk.offers[line] = desk.offers[crossing(board, line, position)[0]] = STALE
        desk.log[rounds, 0], desk.log[rounds, 1] = technique, board.tally[MARKED]
        desk.log[rounds, 2] = offers
        rounds += 1
    return rounds
