"""Which technique explains a line step: one small kernel for each, returning the cells it settles.

A *piece* is a run of filled cells, and a *gap* a run of cells without a cross. The *stretch* is
the line less the crosses and finished blocks at its two ends. A block's *range* is where it could
lie if the stretch were blank. A piece's *owners* are the blocks that could cover it within their
range and its gap. Spans are half-open, and every line here has a placement.
"""

from typing import NamedTuple

import numpy as np

from solver.nonogram import techniques
from solver.nonogram.engine.bits import Bits, Integers, count_of, highest, lowest, wide
from solver.runtime.kernels import INNER, jitable, kernel

INLINE = INNER | {"forceinline": True}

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


@jitable
def blank_notes(longest_line: int) -> Notes:
    most = longest_line // 2 + 1
    return Notes(
        np.zeros((most, 5), np.int64), np.zeros((most, 8), np.int64), np.zeros(3, np.int64)
    )


@kernel(**INLINE)
def span(start: int, end: int) -> Bits:
    cells: Bits = (wide(1) << max(start, end)) - (wide(1) << start)
    return cells


@kernel(**INLINE)
def _gap_around(start: int, end: int, length: int, empty: Bits) -> tuple[int, int]:
    """From the last cross or edge before a span to the first one after it."""
    before = highest((empty & (wide(1) << start) - 1) << 1 | 1)
    return before, end + lowest((empty | wide(1) << length) >> end)


@kernel(**INLINE)
def _stretch(clue: Integers, length: int, empty: Bits, filled: Bits) -> tuple[int, int, int, int]:
    """The first and the end of the stretch's blocks, and then of its cells."""
    unsettled = (wide(1) << length) - 1 & ~(empty | filled)
    start, end = _gap_around(lowest(unsettled), highest(unsettled), length, empty)
    heads = filled & ~(filled << 1)
    return count_of(heads & (wide(1) << start) - 1), len(clue) - count_of(heads >> end), start, end


@kernel(**INLINE)
def _note_blocks(notes: Notes, clue: Integers, first: int, last: int, start: int, end: int) -> None:
    slack, blocks = end - start + 1, notes.blocks
    for index in range(first, last):
        slack -= clue[index] + 1
    for index in range(last - first):
        length = blocks[index, LENGTH] = clue[first + index]
        blocks[index, START] = blocks[index, REACH_START] = start
        blocks[index, END] = blocks[index, REACH_END] = start + length + slack
        start += length + 1
    notes.counts[BLOCKS], notes.counts[BLOCKS_BEFORE] = last - first, first


@kernel(**INLINE)
def _can_cover(block: Integers, start: int, end: int, gap_start: int, gap_end: int) -> bool:
    earliest = max(block[START], gap_start, end - block[LENGTH])
    return bool(earliest + block[LENGTH] <= min(block[END], gap_end, start + block[LENGTH]))


@kernel(**INLINE)
def _note_pieces(notes: Notes, length: int, empty: Bits, filled: Bits) -> None:
    """Owners are found by arithmetic, since a branch on each block would often be mispredicted."""
    heads, tails, count = filled & ~(filled << 1), filled & ~(filled >> 1), 0
    while heads:
        start, end = lowest(heads), lowest(tails) + 1
        gap_start, gap_end = _gap_around(start, end, length, empty)
        owners, shortest, longest = 0, length, 0
        for index in range(notes.counts[BLOCKS]):
            owns = _can_cover(notes.blocks[index], start, end, gap_start, gap_end)
            owners |= owns << index
            shortest = min(shortest, notes.blocks[index, LENGTH] + length * (1 - owns))
            longest = max(longest, notes.blocks[index, LENGTH] * owns)
        piece = notes.pieces[count]
        piece[START], piece[END], piece[GAP_START], piece[GAP_END] = start, end, gap_start, gap_end
        piece[FIRST_OWNER], piece[LAST_OWNER] = lowest(wide(owners)), highest(wide(owners))
        piece[SHORTEST], piece[LONGEST] = shortest, longest
        heads, tails, count = heads & heads - 1, tails & tails - 1, count + 1
    notes.counts[PIECES] = count


@kernel(**INLINE)
def _punctuating(pieces: Integers) -> Bits:
    cells: Bits = wide(0)
    for piece in pieces:
        is_whole = wide(piece[END] - piece[START] == piece[LONGEST])
        cells |= is_whole << piece[START] >> 1 | is_whole << piece[END]
    return cells


@kernel(**INLINE)
def _glue(pieces: Integers) -> Bits:
    cells: Bits = wide(0)
    for piece in pieces:
        cells |= span(piece[END], piece[GAP_START] + piece[SHORTEST])
        cells |= span(piece[GAP_END] - piece[SHORTEST], piece[START])
    return cells


@kernel(**INNER)
def _gap_too_small(blocks: Integers, gaps: Bits) -> Bits:
    cells = gaps
    while gaps:
        start = lowest(gaps)
        end = start + lowest(~(gaps >> start))
        gaps &= ~span(start, end)
        for block in blocks:
            if min(end, block[END]) - max(start, block[START]) >= block[LENGTH]:
                cells &= ~span(start, end)
                break
    return cells


@kernel(**INNER)
def _joining(pieces: Integers) -> Bits:
    cells: Bits = wide(0)
    for index in range(1, len(pieces)):
        left, right = pieces[index - 1], pieces[index]
        if left[FIRST_OWNER] == left[LAST_OWNER] == right[FIRST_OWNER] == right[LAST_OWNER]:
            cells |= span(left[END], right[START])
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
            cells |= span(first[START], piece[END] - first[LENGTH])
        if piece[START] < last[END] - last[LENGTH] <= piece[END]:
            cells |= span(piece[START] + last[LENGTH], last[END])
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
        cells |= span(block[REACH_START], block[REACH_END])
    return ~cells


@kernel(**INLINE)
def _explained_by(technique: int, blocks: Integers, pieces: Integers, gaps: Bits) -> Bits:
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


@kernel(**INLINE)
def by_counting(clue: Integers, length: int, empty: Bits, filled: Bits) -> tuple[int, Bits]:
    """The first technique up to overlap that settles any cells of a line, and which it does."""
    unsettled = (wide(1) << length) - 1 & ~(empty | filled)
    first, last, start, end = _stretch(clue, length, empty, filled)
    missing, slack = -count_of(filled & span(start, end)), end - start + 1
    for index in range(first, last):
        missing, slack = missing + clue[index], slack - clue[index] - 1
    if not len(clue) or not slack:
        return techniques.FULL_LINE, unsettled
    if not missing:
        return techniques.FINISHED_LINE, unsettled
    cells = wide(0)
    for index in range(first, last):
        cells |= span(start + slack, start + clue[index])
        start += clue[index] + 1
    return techniques.OVERLAP, cells & unsettled


@kernel(**INNER)
def by_pieces(
    notes: Notes, clue: Integers, length: int, empty: Bits, filled: Bits
) -> tuple[int, Bits]:
    """The same for the other techniques. It takes the notes, and leaves line analysis no cells."""
    first, last, start, end = _stretch(clue, length, empty, filled)
    gaps = span(start, end) & ~empty
    _note_blocks(notes, clue, first, last, start, end)
    _note_pieces(notes, length, empty, filled & gaps)
    blocks, pieces = notes.blocks[: notes.counts[BLOCKS]], notes.pieces[: notes.counts[PIECES]]
    for technique in range(techniques.PUNCTUATING, techniques.LINE_ANALYSIS):
        cells = gaps & ~filled & _explained_by(technique, blocks, pieces, gaps)
        if cells:
            return technique, cells
    return techniques.LINE_ANALYSIS, wide(0)
