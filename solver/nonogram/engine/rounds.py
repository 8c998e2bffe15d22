"""Solving as a certificate does: each round takes all the steps of the simplest kind on offer.

Contradiction steps need the picture that the clues came from, to skip what must fail: a true value
never leads to a conflict.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.core.grid import Size
from solver.nonogram.engine.bits import (
    Bits,
    Integers,
    as_wide_as,
    count_of,
    highest,
    load,
    lowest,
    pairs,
    store,
    wide,
)
from solver.nonogram.engine.board import (
    MARKED,
    NODES_LEFT,
    UNLIMITED,
    Board,
    assume,
    crossing,
    is_complete,
    length_of,
    mark,
    open_cells,
    options,
    undo,
)
from solver.nonogram.engine.line_techniques import Step, by_counting, by_ends, by_pieces
from solver.nonogram.engine.lines import INLINE, LONGEST_IN_A_WORD, possible_in
from solver.nonogram.engine.notes import Notes, blank_notes, take_notes
from solver.nonogram.engine.offers import (
    CHANGED,
    PAST_GLUE,
    PAST_OVERLAP,
    Offers,
    add_line,
    blank_offers,
    how_many,
    pop_line,
    set_kind,
    simplest_kind,
)
from solver.nonogram.engine.outlines import OUTLINE, Stretch, draw_outline, stretch_of
from solver.nonogram.techniques import CONTRADICTION, GAP_TOO_SMALL, LINE_ANALYSIS, PUNCTUATING
from solver.runtime.kernels import INNER, OUTER, jitable, kernel

STALE = -1


class Desk(NamedTuple):
    """Working space for a solve, and its record."""

    offers: Offers
    """A line that has no step is of the kind CONTRADICTION."""
    outlines: NDArray[np.void]
    offered: Integers
    """For each line, the cells that its simplest technique crosses, and those that it fills."""
    proved: Integers
    """For each line, on side 0, all the cells that it was last found to prove."""
    refuted: Integers
    """The cells that the shortest contradictions settle, in reading order."""
    log: Integers
    """Each round's technique, how many marks there were when it ended, and its offers: how many
    lines had a step of any kind or, where none had, how many cells a contradiction settled."""
    notes: Notes


@jitable
def blank_desk(size: Size) -> Desk:
    lines, area = size.width + size.height, size.width * size.height
    return Desk(
        blank_offers(lines),
        np.empty(lines, OUTLINE),
        pairs(lines),
        pairs(lines),
        np.empty(area, np.int64),
        np.empty((area, 3), np.int64),
        blank_notes(max(size.width, size.height)),
    )


@kernel(inline="always")
def _clue_of(board: Board, line: int) -> Integers:
    return board.blocks[board.bounds[line] : board.bounds[line + 1]]


@kernel(**INLINE)
def _marks(one: Bits, board: Board, line: int) -> tuple[Bits, Bits]:
    """A line's empty cells and its filled cells."""
    return as_wide_as(one, load(board.known, line, 0)), as_wide_as(one, load(board.known, line, 1))


@kernel(**INLINE)
def _offer(desk: Desk, line: int, step: Step, otherwise: int) -> int:
    """Note a step's cells. Returns its technique if it has any."""
    technique, to_cross, to_fill = step
    store(desk.offered, line, 0, to_cross)
    store(desk.offered, line, 1, to_fill)
    return technique if to_cross | to_fill else otherwise


@kernel(**OUTER)
def study(board: Board, desk: Desk, line: int) -> int:
    """Work out what a line offers. Returns its technique, or STALE if it has no placement."""
    one, (empty, filled) = wide(1), _marks(wide(1), board, line)
    may_empty, may_fill = options(board, line, empty, filled)
    cells = (may_empty ^ may_fill) & open_cells(board, line)
    whole = LINE_ANALYSIS, cells & may_empty, cells & may_fill
    if not cells:
        return _offer(desk, line, whole, CONTRADICTION if may_empty | may_fill else STALE)
    outline = desk.outlines[line]
    draw_outline(outline, _clue_of(board, line), length_of(board, line))
    board.tally[NODES_LEFT] -= 2 + outline.blocks
    stretch = stretch_of(one, outline, empty, filled)
    take_notes(desk.notes, outline, stretch)
    kind = _offer(desk, line, by_counting(one, outline, stretch, filled), PAST_OVERLAP)
    if kind == PAST_OVERLAP:
        kind = _offer(desk, line, by_ends(one, outline, empty, filled), PAST_GLUE)
    if kind == PAST_GLUE:
        kind = _offer(desk, line, by_pieces(one, outline, empty, filled), LINE_ANALYSIS)
    return _offer(desk, line, whole, kind) if kind == LINE_ANALYSIS else kind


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
def _analysed(one: Bits, board: Board, line: int, stretch: Stretch) -> tuple[Bits, Bits]:
    """The cells of a line's stretch that every placement leaves empty, and those that all fill."""
    start, first = lowest(stretch.gaps), board.bounds[line]
    gaps, filled = stretch.gaps >> start, stretch.filled >> start
    blocks = board.blocks[first + stretch.first : first + stretch.last]
    cells = (one << highest(gaps) + 1) - 1
    may_empty, may_fill = possible_in(blocks, cells, ~gaps, filled, board.scratch)
    start += stretch.shift
    return (may_empty & ~may_fill) << start, (may_fill & ~may_empty) << start


@kernel(**INLINE)
def _glance(one: Bits, board: Board, desk: Desk, line: int) -> int:
    """What `study` says of a line, or else PAST_OVERLAP, at the same cost in nodes.

    What a line has once proved stays proved, so it is solved again only if nothing else shows
    that it has a step, and it has a mark that it did not prove itself.
    """
    outline, (empty, filled) = desk.outlines[line], _marks(one, board, line)
    unsettled = (one << outline.length) - 1 & ~(empty | filled)
    board.tally[NODES_LEFT] -= 1 + (outline.blocks & 0xFF) // 3
    if not unsettled:
        return CONTRADICTION
    stretch = stretch_of(one, outline, empty, filled)
    kind = _offer(desk, line, by_counting(one, outline, stretch, filled), PAST_OVERLAP)
    proved = as_wide_as(one, load(desk.proved, line, 0))
    if kind == PAST_OVERLAP and not proved & unsettled:
        if (empty | filled) & ~proved:
            to_cross, to_fill = _analysed(one, board, line, stretch)
            proved = to_cross | to_fill | empty | filled
            store(desk.proved, line, 0, proved)
        kind = PAST_OVERLAP if proved & unsettled else CONTRADICTION
    board.tally[NODES_LEFT] -= (2 + outline.blocks) * (kind != CONTRADICTION)
    return kind


@kernel(**INLINE)
def _simplest_technique(one: Bits, board: Board, desk: Desk) -> int:
    """Bring the offers up to date, and name steps only until it is clear which are simplest."""
    offers = desk.offers
    for _ in range(how_many(offers, CHANGED)):
        line = pop_line(offers, CHANGED)
        set_kind(offers, line, _glance(one, board, desk, line))
    technique = simplest_kind(offers, 0, PUNCTUATING)
    if technique < PUNCTUATING:
        return technique
    for _ in range(how_many(offers, PAST_OVERLAP)):
        line = pop_line(offers, PAST_OVERLAP)
        step = by_ends(one, desk.outlines[line], *_marks(one, board, line))
        set_kind(offers, line, _offer(desk, line, step, PAST_GLUE))
    technique = simplest_kind(offers, PUNCTUATING, GAP_TOO_SMALL)
    if technique < GAP_TOO_SMALL:
        return technique
    for _ in range(how_many(offers, PAST_GLUE)):
        line = pop_line(offers, PAST_GLUE)
        step = by_pieces(one, desk.outlines[line], *_marks(one, board, line))
        set_kind(offers, line, _offer(desk, line, step, LINE_ANALYSIS))
    return simplest_kind(offers, GAP_TOO_SMALL, CONTRADICTION)


@kernel(**INNER)
def _analyse_offers(board: Board, desk: Desk) -> None:
    """Find the cells of each line that offers line analysis, which is seldom the simplest step."""
    for line in range(len(desk.outlines)):
        if desk.offers.kinds[line] == LINE_ANALYSIS:
            stretch = stretch_of(wide(1), desk.outlines[line], *_marks(wide(1), board, line))
            to_cross, to_fill = _analysed(wide(1), board, line, stretch)
            _offer(desk, line, (LINE_ANALYSIS, to_cross, to_fill), LINE_ANALYSIS)


@kernel(**INLINE)
def _take(board: Board, desk: Desk, line: int, position: int, value: int) -> None:
    mark(board, line, position, value)
    add_line(desk.offers, CHANGED, line)
    add_line(desk.offers, CHANGED, crossing(board, line, position)[0])


@kernel(**INLINE)
def _take_offers(board: Board, desk: Desk, technique: int) -> None:
    for _ in range(how_many(desk.offers, technique)):
        line = pop_line(desk.offers, technique)
        to_fill = load(desk.offered, line, 1)
        cells = (load(desk.offered, line, 0) | to_fill) & open_cells(board, line)
        while cells:
            position, cells = lowest(cells), cells & cells - 1
            _take(board, desk, line, position, count_of(to_fill >> position & 1))


@kernel(**OUTER)
def solve_in_rounds(board: Board, desk: Desk, picture: Integers) -> int:
    """Go as far as logic and the budget allow, and log the rounds. Returns how many there were.

    Without a picture it takes only line steps. If no picture has these clues, its marks are
    meaningless.
    """
    for line in range(len(desk.outlines)):
        if not draw_outline(desk.outlines[line], _clue_of(board, line), length_of(board, line)):
            return 0
        add_line(desk.offers, CHANGED, line)
        store(desk.proved, line, 0, 0)
    rounds, is_short = 0, max(board.width, board.height) <= LONGEST_IN_A_WORD
    while not is_complete(board) and board.tally[NODES_LEFT] >= 0:
        if is_short:
            technique = _simplest_technique(1, board, desk)
        else:
            technique = _simplest_technique(wide(1), board, desk)
        start, offers = (
            board.tally[MARKED],
            len(desk.outlines) - how_many(desk.offers, CONTRADICTION),
        )
        if technique == LINE_ANALYSIS:
            _analyse_offers(board, desk)
        if technique < CONTRADICTION:
            _take_offers(board, desk, technique)
        elif len(picture):
            offers = shortest_contradictions(board, desk, picture)
            for index in desk.refuted[:offers]:
                _take(board, desk, index // board.width, index % board.width, picture[index])
        if board.tally[MARKED] == start:
            break
        desk.log[rounds, 0], desk.log[rounds, 1] = technique, board.tally[MARKED]
        desk.log[rounds, 2] = offers
        rounds += 1
    return rounds
