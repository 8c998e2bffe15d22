"""A clue's outline, against which a line's marks are read with no loop over its blocks.

A *piece* is a run of filled cells, and a *gap* a run of cells without a cross. The *stretch* is
the line less the crosses and finished blocks at its two ends. A block's *range* is where it could
lie if the stretch were blank. A piece's *owners* are the blocks that could cover it within their
range and its gap. A clue is *packed* when its blocks lie as far left as they can, and a set of
blocks is held as their last cells when packed. Spans are half-open.
"""

from typing import Any, NamedTuple

import numpy as np

from solver.core.limits import MAX_SIDE
from solver.nonogram.engine.bits import (
    Bits,
    Integers,
    as_wide_as,
    count_of,
    highest,
    load,
    lowest,
    store,
    wide,
)
from solver.nonogram.engine.lines import INLINE, span
from solver.runtime.kernels import INNER, kernel

Outline = Any
"""A record of the dtype OUTLINE."""

MOST_BLOCKS = (MAX_SIDE + 1) // 2
OUTLINE = np.dtype(
    [
        ("length", "i8"),
        ("blocks", "i8"),
        ("filled", "i8"),
        ("starts", "i1", MOST_BLOCKS + 1),  # Of each packed block, and of one more.
        ("deep", "i8", (1, MAX_SIDE + 1, 2)),  # By n, the packed cells past a block's first n.
        # Working space for how far each block must, and may, slide within its range.
        ("least_slide", "i1", MOST_BLOCKS),
        ("most_slide", "i1", MOST_BLOCKS),
    ],
    align=True,
)


class Stretch(NamedTuple):
    """A line's stretch, moved left so that each block's range starts where the block is packed."""

    first: int
    last: int
    """The end of its blocks."""
    shift: int
    """How far it was moved."""
    slack: int
    """How far its blocks can slide."""
    packed: Bits
    gaps: Bits
    filled: Bits


@kernel(**INNER)
def draw_outline(outline: Outline, clue: Integers, length: int) -> bool:
    """Says whether the clue fits its line."""
    packed, start = wide(0), 0
    for index in range(len(clue)):
        if start + clue[index] > length:
            return False
        outline.starts[index] = start
        packed |= span(wide(1), start, start + clue[index])
        start += clue[index] + 1
    outline.starts[len(clue)] = start
    outline.length, outline.blocks, outline.filled = length, len(clue), start - len(clue)
    for depth in range(length + 1):
        store(outline.deep, 0, depth, packed)
        packed &= packed << 1
    return True


@kernel(**INLINE)
def deep(one: Bits, outline: Outline, depth: int) -> Bits:
    """The packed cells past each block's first so many. Only longer blocks keep their last."""
    return as_wide_as(one, load(outline.deep, 0, depth))


@kernel(**INLINE)
def run_around(one: Bits, cells: Bits, start: int, end: int) -> tuple[int, int]:
    """A span, grown both ways as far as these cells go."""
    return highest((~cells & (one << start) - 1) << 1 | 1), end + lowest(~(cells >> end))


@kernel(**INLINE)
def stretch_of(one: Bits, outline: Outline, empty: Bits, filled: Bits) -> Stretch:
    """That of a line with an open cell. Marks that break the clue may leave it no slack."""
    uncrossed = (one << outline.length) - 1 & ~empty
    unsettled, heads = uncrossed & ~filled, filled & ~(filled << 1)
    start, end = run_around(one, uncrossed, lowest(unsettled), highest(unsettled))
    first = min(count_of(heads & (one << start) - 1), outline.blocks) & 0xFF
    last = max(outline.blocks - count_of(heads >> end), first) & 0xFF
    left, right = outline.starts[first], outline.starts[last]
    shift, slack = max(start - left, 0), max(end - start + 1 - (right - left), 0)
    packed = deep(one, outline, 0) & span(one, left, right)
    gaps = uncrossed & span(one, start, end)
    return Stretch(
        first, last, shift, slack * (left <= start), packed, gaps >> shift, (filled & gaps) >> shift
    )


@kernel(**INLINE)
def _starting_in(stretch: Stretch, cells: Bits) -> Bits:
    """The blocks that start in these cells. Adding its first cell to a run carries past its end."""
    packed = stretch.packed
    return (packed + (packed & ~(packed << 1) & cells) & ~packed) >> 1


@kernel(**INLINE)
def fitting(one: Bits, outline: Outline, stretch: Stretch, start: int, end: int) -> Bits:
    """The blocks that fit a gap within their range."""
    reach_it = _starting_in(stretch, ~((one << start) - 1 >> stretch.slack))
    return reach_it & (one << end) - 1 & ~deep(one, outline, end - start)


@kernel(**INLINE)
def covering(one: Bits, outline: Outline, stretch: Stretch, start: int, end: int) -> Bits:
    """The blocks that can cover a piece within their range. Its owners also fit its gap."""
    reach_it = ~((one << end - 1) - 1 >> stretch.slack) & deep(one, outline, end - start - 1)
    return reach_it & _starting_in(stretch, (one << start + 1) - 1)


@kernel(**INLINE)
def length_of_block(outline: Outline, index: int) -> int:
    length: int = outline.starts[index + 1] - outline.starts[index] - 1
    return length


@kernel(**INLINE)
def block_at(one: Bits, outline: Outline, cell: int) -> int:
    """The place in the clue of the packed block that has this cell."""
    packed = deep(one, outline, 0)
    return count_of(packed & ~(packed >> 1) & (one << cell) - 1)
