"""What a player can see at a glance in a line's stretch. Hints are told from these notes."""

from typing import NamedTuple

import numpy as np

from solver.nonogram.engine.bits import Integers, highest, lowest, wide
from solver.nonogram.engine.outlines import (
    Outline,
    Stretch,
    block_at,
    covering,
    fitting,
    length_of_block,
    run_around,
)
from solver.runtime.kernels import INNER, jitable, kernel

# The columns of a block's notes, and of a piece's. Both begin with a span.
START, END, LENGTH = range(3)
GAP_START, GAP_END, FIRST_OWNER, LAST_OWNER, SHORTEST, LONGEST = range(2, 8)
# The places in `counts`.
BLOCKS, PIECES, BLOCKS_BEFORE = range(3)


class Notes(NamedTuple):
    blocks: Integers
    pieces: Integers
    counts: Integers


@jitable
def blank_notes(longest_line: int) -> Notes:
    most = longest_line // 2 + 1
    return Notes(
        np.zeros((most, 3), np.int64), np.zeros((most, 8), np.int64), np.zeros(3, np.int64)
    )


@kernel(**INNER)
def take_notes(notes: Notes, outline: Outline, stretch: Stretch) -> None:
    one, first, shift = wide(1), stretch.first, stretch.shift
    for index in range(first, stretch.last):
        block, length = notes.blocks[index - first], length_of_block(outline, index)
        block[START], block[LENGTH] = outline.starts[index] + shift, length
        block[END] = block[START] + length + stretch.slack
    starts, count = stretch.filled & ~(stretch.filled << 1), 0
    while starts:
        start, end = run_around(one, stretch.filled, lowest(starts), lowest(starts))
        gap_start, gap_end = run_around(one, stretch.gaps, start, end)
        owners = covering(one, outline, stretch, start, end)
        owners &= fitting(one, outline, stretch, gap_start, gap_end)
        piece = notes.pieces[count]
        piece[START], piece[END] = start + shift, end + shift
        piece[GAP_START], piece[GAP_END] = gap_start + shift, gap_end + shift
        piece[FIRST_OWNER] = block_at(one, outline, lowest(owners)) - first
        piece[LAST_OWNER] = block_at(one, outline, highest(owners)) - first
        piece[SHORTEST], piece[LONGEST] = outline.length, 0
        while owners:
            length = length_of_block(outline, block_at(one, outline, lowest(owners)))
            piece[SHORTEST], piece[LONGEST] = (
                min(piece[SHORTEST], length),
                max(piece[LONGEST], length),
            )
            owners &= owners - 1
        starts, count = starts & starts - 1, count + 1
    notes.counts[BLOCKS], notes.counts[PIECES] = stretch.last - first, count
    notes.counts[BLOCKS_BEFORE] = first
