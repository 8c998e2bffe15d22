"""Which technique explains what one line settles, given where each of its blocks can start.

A block is *finished* when it has one place and is painted there. The *stretch* is the line less
the finished blocks and the crosses at its two ends. A block's *reach* runs from its first place
to its last. Spans are half-open.
"""

from solver.colour_nonogram import techniques
from solver.colour_nonogram.engine.board import COLOUR, GAP, LENGTH, Board, layer, unsettled
from solver.nonogram.engine.bits import Bits, Integers, highest, load, lowest, wide
from solver.nonogram.engine.board import length_of
from solver.nonogram.engine.line_techniques import INLINE, span
from solver.runtime.kernels import OUTER, kernel


@kernel(**INLINE)
def _is_finished(blocks: Integers, scratch: Integers, index: int, open_cells: Bits) -> bool:
    starts = load(scratch, index, 1)
    cells = (starts << blocks[index, LENGTH]) - starts
    return not bool(starts & starts - 1 | cells & open_cells)


@kernel(**OUTER, forceinline=True)
def stretch_of(board: Board, line: int) -> tuple[int, int, int, int]:
    """The first and the end of the stretch's blocks, and then of its cells."""
    blocks, scratch = board.blocks[board.bounds[line] : board.bounds[line + 1]], board.scratch
    open_cells = unsettled(board.layers[line])
    first, last, start, end = 0, len(blocks), 0, length_of(board, line)
    while first < last and _is_finished(blocks, scratch, first, open_cells):
        start = lowest(load(scratch, first, 1)) + blocks[first, LENGTH] + blocks[first, GAP]
        first += 1
    while first < last and _is_finished(blocks, scratch, last - 1, open_cells):
        last -= 1
        end = lowest(load(scratch, last, 1)) - blocks[last - 1, GAP]
    if first < last:
        usable = span(start, end) & (open_cells | ~layer(board.layers[line], 0))
        start, end = lowest(usable), highest(usable) + 1
    return first, last, start, end


@kernel(**INLINE)
def simplest(board: Board, line: int, settled: Bits) -> tuple[int, Bits]:
    """The first technique that explains any of the cells that a line settles, and which it does."""
    blocks, scratch = board.blocks[board.bounds[line] : board.bounds[line + 1]], board.scratch
    first, last, start, end = stretch_of(board, line)
    if first == last:
        return (techniques.FINISHED_LINE if len(blocks) else techniques.FULL_LINE), settled
    slack, mixed = end - start + blocks[last - 1, GAP], False
    for index in range(first, last):
        slack -= blocks[index, LENGTH] + blocks[index, GAP]
        mixed |= blocks[index, COLOUR] != blocks[first, COLOUR]
    if not slack:
        return (techniques.TOUCHING if mixed else techniques.FULL_LINE), settled

    overlap = stops = glued = reach = wide(0)
    open_cells, before, after_finished = unsettled(board.layers[line]), 0, True
    for index in range(len(blocks)):
        length, gap, starts = blocks[index, LENGTH], blocks[index, GAP], load(scratch, index, 1)
        earliest, latest = lowest(starts), highest(starts)
        glued |= span(latest, earliest + length)
        reach |= span(earliest, latest + length)
        if first <= index < last:
            overlap |= span(start + slack, start + length)
            start += length + gap
        is_finished = _is_finished(blocks, scratch, index, open_cells)
        if is_finished:
            stops |= span(before if after_finished else earliest - blocks[index - 1, GAP], earliest)
            before = earliest + length
            stops |= span(
                before, before + gap if index + 1 < len(blocks) else length_of(board, line)
            )
        after_finished = is_finished
    if settled & overlap:
        return techniques.OVERLAP, settled & overlap
    if settled & stops:
        return techniques.PUNCTUATING, settled & stops
    if settled & glued:
        return techniques.GLUE, settled & glued
    if settled & ~reach:
        return techniques.OUT_OF_REACH, settled & ~reach
    return techniques.LINE_ANALYSIS, settled
