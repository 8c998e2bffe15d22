"""Which technique explains a line step: one small kernel for each, returning the cells it settles.

A *piece* is a run of filled cells, and a *gap* a run of cells without a cross. The *stretch* is
the line less the crosses and finished blocks at its two ends. A block's *range* is where it could
lie if the stretch were blank. A piece's *owners* are the blocks that could cover it within their
range and its gap. Spans are half-open, and every line here has a placement.
"""

from typing import NamedTuple

import numpy as np

from solver.nonogram import techniques
from solver.nonogram.engine.bits import Bits, Integers, lowest, wide
from solver.runtime.kernels import INNER, kernel

# The columns of a block's notes, and of a piece's. Both begin with a span.
START, END, LENGTH, REACH_START, REACH_END = range(5)
GAP_START, GAP_END, FIRST_OWNER, LAST_OWNER, SHORTEST, LONGEST = range(2, 8)
# The places in `counts`.
BLOCKS, PIECES, BLOCKS_BEFORE = range(3)


class Notes(NamedTuple):
    """What a player can see at a glance in a line's stretch. Hints are told from these."""

    blocks: Integers
    pieces: Integers
    counts: Integers


def blank_notes(longest_line: int) -> Notes:
    most = longest_line // 2 + 1
    return Notes(
        np.zeros((most, 5), np.int64), np.zeros((most, 8), np.int64), np.zeros(3, np.int64)
    )


@kernel(**INNER)
def _span(start: int, end: int) -> Bits:
    cells: Bits = (wide(1) << end) - (wide(1) << start) if start < end else wide(0)
    return cells


@kernel(**INNER)
def _note_blocks(notes: Notes, clue: Integers, length: int, empty: Bits, filled: Bits) -> Bits:
    """Note the range of each block of the stretch, which is returned."""
    unsettled = (wide(1) << length) - 1 & ~(empty | filled)
    start = end = lowest(unsettled)
    while start and not empty >> start - 1 & 1:
        start -= 1
    while unsettled >> end or (end < length and not empty >> end & 1):
        end += 1
    first, last = 0, len(clue)
    heads = filled & ~(filled << 1)
    while heads:
        head = lowest(heads)
        heads &= heads - 1
        first += head < start
        last -= head >= end

    slack = end - start + 1
    for index in range(first, last):
        slack -= clue[index] + 1
    earliest = start
    for index in range(first, last):
        block = notes.blocks[index - first]
        block[START] = block[REACH_START] = earliest
        block[END] = block[REACH_END] = earliest + clue[index] + slack
        block[LENGTH] = clue[index]
        earliest += clue[index] + 1
    notes.counts[BLOCKS], notes.counts[BLOCKS_BEFORE] = last - first, first
    return _span(start, end)


@kernel(**INNER)
def _can_cover(block: Integers, start: int, end: int, gap_start: int, gap_end: int) -> bool:
    earliest = max(block[START], gap_start, end - block[LENGTH])
    return bool(earliest + block[LENGTH] <= min(block[END], gap_end, start + block[LENGTH]))


@kernel(**INNER)
def _note_owners(piece: Integers, blocks: Integers) -> None:
    piece[LONGEST] = 0
    for index in range(len(blocks)):
        if _can_cover(blocks[index], piece[START], piece[END], piece[GAP_START], piece[GAP_END]):
            length = blocks[index, LENGTH]
            if not piece[LONGEST]:
                piece[FIRST_OWNER], piece[SHORTEST] = index, length
            piece[LAST_OWNER] = index
            piece[SHORTEST] = min(piece[SHORTEST], length)
            piece[LONGEST] = max(piece[LONGEST], length)


@kernel(**INNER)
def _note_pieces(notes: Notes, gaps: Bits, filled: Bits) -> None:
    count = 0
    while gaps & filled:
        gap_start = lowest(gaps)
        gap_end = gap_start + lowest(~(gaps >> gap_start))
        inside = filled & _span(gap_start, gap_end)
        gaps &= ~_span(gap_start, gap_end)
        while inside:
            piece = notes.pieces[count]
            piece[START] = lowest(inside)
            piece[END] = piece[START] + lowest(~(inside >> piece[START]))
            piece[GAP_START], piece[GAP_END] = gap_start, gap_end
            _note_owners(piece, notes.blocks[: notes.counts[BLOCKS]])
            inside &= ~_span(piece[START], piece[END])
            count += 1
    notes.counts[PIECES] = count


@kernel(**INNER)
def _is_finished(blocks: Integers, pieces: Integers) -> bool:
    missing = 0
    for block in blocks:
        missing += block[LENGTH]
    for piece in pieces:
        missing -= piece[END] - piece[START]
    return missing == 0


@kernel(**INNER)
def _overlap(blocks: Integers) -> Bits:
    cells: Bits = wide(0)
    for block in blocks:
        cells |= _span(block[END] - block[LENGTH], block[START] + block[LENGTH])
    return cells


@kernel(**INNER)
def _punctuating(pieces: Integers) -> Bits:
    cells: Bits = wide(0)
    for piece in pieces:
        if piece[END] - piece[START] == piece[LONGEST]:
            cells |= _span(max(piece[START] - 1, 0), piece[END] + 1)
    return cells


@kernel(**INNER)
def _glue(pieces: Integers) -> Bits:
    cells: Bits = wide(0)
    for piece in pieces:
        cells |= _span(piece[END], piece[GAP_START] + piece[SHORTEST])
        cells |= _span(piece[GAP_END] - piece[SHORTEST], piece[START])
    return cells


@kernel(**INNER)
def _gap_too_small(blocks: Integers, gaps: Bits) -> Bits:
    cells = gaps
    while gaps:
        start = lowest(gaps)
        end = start + lowest(~(gaps >> start))
        gaps &= ~_span(start, end)
        for block in blocks:
            if min(end, block[END]) - max(start, block[START]) >= block[LENGTH]:
                cells &= ~_span(start, end)
                break
    return cells


@kernel(**INNER)
def _joining(pieces: Integers) -> Bits:
    cells: Bits = wide(0)
    for index in range(1, len(pieces)):
        left, right = pieces[index - 1], pieces[index]
        if left[FIRST_OWNER] == left[LAST_OWNER] == right[FIRST_OWNER] == right[LAST_OWNER]:
            cells |= _span(left[END], right[START])
    return cells


@kernel(**INNER)
def _splitting(blocks: Integers, pieces: Integers) -> Bits:
    cells: Bits = wide(0)
    for index in range(1, len(pieces)):
        left, right = pieces[index - 1], pieces[index]
        if left[END] + 1 == right[START]:
            for block in blocks:
                if _can_cover(block, left[START], right[END], left[GAP_START], left[GAP_END]):
                    break
            else:
                cells |= wide(1) << left[END]
    return cells


@kernel(**INNER)
def _mercury(blocks: Integers, pieces: Integers) -> Bits:
    first, last = blocks[0], blocks[-1]
    cells: Bits = wide(0)
    for piece in pieces:
        if piece[START] <= first[START] + first[LENGTH] < piece[END]:
            cells |= _span(first[START], piece[END] - first[LENGTH])
        if piece[START] < last[END] - last[LENGTH] <= piece[END]:
            cells |= _span(piece[START] + last[LENGTH], last[END])
    return cells


@kernel(**INNER)
def _out_of_reach(blocks: Integers, pieces: Integers) -> Bits:
    """The cells that no block can reach.

    A piece with one owner tethers that block, which in turn hems in the others.
    """
    for piece in pieces:
        if piece[FIRST_OWNER] == piece[LAST_OWNER]:
            block = blocks[piece[FIRST_OWNER]]
            length = block[LENGTH]
            block[REACH_START] = max(block[REACH_START], piece[GAP_START], piece[END] - length)
            block[REACH_END] = min(block[REACH_END], piece[GAP_END], piece[START] + length)
    for index in range(1, len(blocks)):
        before, block = blocks[index - 1], blocks[index]
        block[REACH_START] = max(block[REACH_START], before[REACH_START] + before[LENGTH] + 1)
        block, after = blocks[-index - 1], blocks[-index]
        block[REACH_END] = min(block[REACH_END], after[REACH_END] - after[LENGTH] - 1)
    cells: Bits = wide(0)
    for block in blocks:
        cells |= _span(block[REACH_START], block[REACH_END])
    return ~cells


@kernel(**INNER)
def _explained_by(technique: int, blocks: Integers, pieces: Integers, gaps: Bits) -> Bits:
    if technique == techniques.OVERLAP:
        return _overlap(blocks)
    if technique == techniques.PUNCTUATING:
        return _punctuating(pieces)
    if technique == techniques.GLUE:
        return _glue(pieces)
    if technique == techniques.GAP_TOO_SMALL:
        return _gap_too_small(blocks, gaps)
    if technique == techniques.JOINING:
        return _joining(pieces)
    if technique == techniques.SPLITTING:
        return _splitting(blocks, pieces)
    if technique == techniques.MERCURY:
        return _mercury(blocks, pieces)
    return _out_of_reach(blocks, pieces)


@kernel(**INNER)
def simplest(
    notes: Notes, clue: Integers, length: int, empty: Bits, filled: Bits, settled: Bits
) -> tuple[int, Bits]:
    """The first technique that explains any of the cells that a line settles, and which it does."""
    stretch = _note_blocks(notes, clue, length, empty, filled)
    _note_pieces(notes, stretch & ~empty, filled)
    blocks, pieces = notes.blocks[: notes.counts[BLOCKS]], notes.pieces[: notes.counts[PIECES]]
    if not len(clue) or (len(blocks) and blocks[0, END] - blocks[0, START] == blocks[0, LENGTH]):
        return techniques.FULL_LINE, settled
    if _is_finished(blocks, pieces):
        return techniques.FINISHED_LINE, settled
    for technique in range(techniques.OVERLAP, techniques.LINE_ANALYSIS):
        cells = settled & _explained_by(technique, blocks, pieces, stretch & ~empty)
        if cells:
            return technique, cells
    return techniques.LINE_ANALYSIS, settled
