"""Which technique explains what one line settles, given where each of its blocks can start.

A block is *finished* when it has one place and is painted there. The *stretch* is the line less
the finished blocks and the crosses at its two ends. A block's *reach* runs from its first place
to its last. Spans are half-open.
"""

from solver.colour_nonogram import techniques
from solver.colour_nonogram.engine.board import (
    COLOUR,
    GAP,
    LENGTH,
    Board,
    clue_at,
    layer,
    unsettled,
)
from solver.nonogram.engine.bits import (
    Bits,
    Integers,
    as_wide_as,
    count_of,
    highest,
    load,
    lowest,
    wide,
)
from solver.nonogram.engine.board import length_of
from solver.nonogram.engine.lines import APART, INLINE, span
from solver.runtime.kernels import OUTER, kernel


@kernel(**INLINE)
def _is_finished(blocks: Integers, starts: Integers, index: int, open_cells: Bits) -> bool:
    places = as_wide_as(open_cells, load(starts, index, 1))
    cells = (places << blocks[index, LENGTH]) - places
    return not places & places - 1 | cells & open_cells


@kernel(**INLINE)
def _stretch(
    cells: Bits, blocks: Integers, starts: Integers, open_cells: Bits, blank: Bits
) -> tuple[int, int, int, int]:
    first, last, start, end = 0, len(blocks), 0, count_of(cells)
    while first < last and _is_finished(blocks, starts, first, open_cells):
        start = lowest(load(starts, first, 1)) + blocks[first, LENGTH] + blocks[first, GAP]
        first += 1
    while first < last and _is_finished(blocks, starts, last - 1, open_cells):
        last -= 1
        end = lowest(load(starts, last, 1)) - blocks[last - 1, GAP]
    if first < last:
        usable = span(cells & 1, start, end) & (open_cells | ~as_wide_as(cells, blank))
        start, end = lowest(usable), highest(usable) + 1
    return first, last, start, end


@kernel(**OUTER)
def stretch_of(board: Board, line: int) -> tuple[int, int, int, int]:
    """The first and the end of the stretch's blocks, and then of its cells, just after `place`."""
    cells, layers = (wide(1) << length_of(board, line)) - 1, board.layers[line]
    return _stretch(cells, clue_at(board, line), board.scratch, unsettled(layers), layer(layers, 0))


@kernel(**APART)
def simplest(
    cells: Bits, blocks: Integers, starts: Integers, open_cells: Bits, blank: Bits, settled: Bits
) -> tuple[int, Bits]:
    """The first technique that explains any of the cells that a line settles, and which it does.

    It takes all of the line's cells, as a word or as `Bits`, and those that may be blank.
    """
    one, open_cells, wanted = cells & 1, as_wide_as(cells, open_cells), as_wide_as(cells, settled)
    first, last, start, end = _stretch(cells, blocks, starts, open_cells, blank)
    if first == last:
        return (techniques.FINISHED_LINE if len(blocks) else techniques.FULL_LINE), settled
    slack, mixed = end - start + blocks[last - 1, GAP], False
    for index in range(first, last):
        slack -= blocks[index, LENGTH] + blocks[index, GAP]
        mixed |= blocks[index, COLOUR] != blocks[first, COLOUR]
    if not slack:
        return (techniques.TOUCHING if mixed else techniques.FULL_LINE), settled
    overlap = stops = glued = reach = none = cells & 0
    for index in range(first, last):
        overlap |= span(one, start + slack, start + blocks[index, LENGTH])
        start += blocks[index, LENGTH] + blocks[index, GAP]
    if wanted & overlap:
        return techniques.OVERLAP, settled & overlap

    before, gap_before, after_finished = 0, 0, True
    for index in range(len(blocks)):
        length, gap = blocks[index, LENGTH], blocks[index, GAP]
        places = as_wide_as(cells, load(starts, index, 1))
        earliest, latest = lowest(places), highest(places)
        glued |= span(one, latest, earliest + length)
        reach |= span(one, earliest, latest + length)
        is_finished = _is_finished(blocks, starts, index, open_cells)
        beside = span(one, before if after_finished else earliest - gap_before, earliest)
        before = earliest + length
        stops |= beside | span(one, before, before + gap) if is_finished else none
        gap_before, after_finished = gap, is_finished
    if after_finished:
        stops |= cells >> before << before
    if wanted & stops:
        return techniques.PUNCTUATING, settled & stops
    if wanted & glued:
        return techniques.GLUE, settled & glued
    if wanted & ~reach:
        return techniques.OUT_OF_REACH, settled & (cells & ~reach)
    return techniques.LINE_ANALYSIS, settled
