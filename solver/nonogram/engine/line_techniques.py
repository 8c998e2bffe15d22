"""Which technique explains a line step, in the words of outlines.py.

Each `by_` kernel tries some techniques in order, and assumes that no simpler one applies. It gives
the first that settles any cells, the cells that it crosses, and those that it fills. What they
say of a line with no placement is meaningless, but they stay within their arrays.
"""

from solver.nonogram import techniques
from solver.nonogram.engine.bits import Bits, count_of, highest, lowest
from solver.nonogram.engine.lines import APART, INLINE, span
from solver.nonogram.engine.outlines import (
    Outline,
    Stretch,
    block_at,
    covering,
    deep,
    fitting,
    length_of_block,
    run_around,
    stretch_of,
)
from solver.runtime.kernels import kernel

Step = tuple[int, Bits, Bits]


@kernel(**INLINE)
def by_counting(one: Bits, outline: Outline, stretch: Stretch, filled: Bits) -> Step:
    """Up to overlap. It takes the filled cells of the whole line."""
    unsettled, none = (stretch.gaps & ~stretch.filled) << stretch.shift, one & 0
    overlap = (
        deep(one, outline, min(stretch.slack, outline.length)) & stretch.packed
    ) << stretch.shift
    if (outline.blocks == 0) | (stretch.slack == 0):
        return techniques.FULL_LINE, unsettled & ~overlap, unsettled & overlap
    if (count_of(filled) == outline.filled) | (stretch.first == stretch.last):
        return techniques.FINISHED_LINE, unsettled, none
    return techniques.OVERLAP, none, unsettled & overlap


@kernel(**APART)
def by_ends(one: Bits, outline: Outline, empty: Bits, filled: Bits) -> Step:
    """Punctuating and glue, which work on the pieces that touch an open cell."""
    stretch = stretch_of(one, outline, empty, filled)
    filled, unsettled = stretch.filled, stretch.gaps & ~stretch.filled
    heads = filled & ~(filled << 1)
    ends = (filled + (heads & unsettled << 1) | filled << 1 & unsettled) & ~filled
    punctuated = glued = none = one & 0
    while ends:
        end, ends = lowest(ends), ends & ends - 1
        start = highest(heads & (one << end) - 1)
        gap_start, gap_end = run_around(one, stretch.gaps, start, end)
        owners = covering(one, outline, stretch, start, end)
        owners &= fitting(one, outline, stretch, gap_start, gap_end)
        is_whole = not owners & deep(one, outline, end - start)
        punctuated |= one << start >> 1 | one << end if is_whole else none
        # An owner that is no longer than this glues nothing.
        shortest = min(end - gap_start, gap_end - start)
        while shortest < gap_end - gap_start and not owners & ~deep(one, outline, shortest):
            shortest += 1
        glued |= span(one, end, gap_start + shortest) | span(one, gap_end - shortest, start)
    if punctuated & unsettled:
        return techniques.PUNCTUATING, (punctuated & unsettled) << stretch.shift, none
    return techniques.GLUE, none, (glued & unsettled) << stretch.shift


@kernel(**INLINE)
def _gaps_too_small(one: Bits, outline: Outline, stretch: Stretch) -> Bits:
    starts, cells = stretch.gaps & ~(stretch.gaps << 1), one & 0
    while starts:
        start, starts = lowest(starts), starts & starts - 1
        end = start + lowest(~(stretch.gaps >> start))
        cells |= span(one, start, start if fitting(one, outline, stretch, start, end) else end)
    return cells


@kernel(**INLINE)
def _between_pieces(one: Bits, outline: Outline, stretch: Stretch) -> tuple[Bits, Bits]:
    """The cells that joining fills, and those that splitting crosses.

    A piece with one owner also tethers that block, which is noted in its slides.
    """
    for index in range(stretch.first, stretch.last):
        outline.least_slide[index], outline.most_slide[index] = 0, stretch.slack
    starts, left_start, left_end = stretch.filled & ~(stretch.filled << 1), 0, -2
    joined = split = left_owners = one & 0
    while starts:
        start, starts = lowest(starts), starts & starts - 1
        end = start + lowest(~(stretch.filled >> start))
        gap_start, gap_end = run_around(one, stretch.gaps, start, end)
        fit = fitting(one, outline, stretch, gap_start, gap_end)
        owners = fit & covering(one, outline, stretch, start, end)
        if left_end + 1 == start and not fit & covering(one, outline, stretch, left_start, end):
            split |= one << left_end
        if count_of(owners) == 1:
            if not owners ^ left_owners:
                joined |= span(one, left_end, start)
            index = block_at(one, outline, lowest(owners))
            packed, length = outline.starts[index], length_of_block(outline, index)
            least, most = (
                max(gap_start, end - length) - packed,
                min(gap_end - length, start) - packed,
            )
            outline.least_slide[index] = max(outline.least_slide[index], least)
            outline.most_slide[index] = min(outline.most_slide[index], most)
        left_start, left_end, left_owners = start, end, owners
    return joined, split


@kernel(**INLINE)
def _mercury(one: Bits, outline: Outline, stretch: Stretch) -> Bits:
    start, end = lowest(stretch.gaps), highest(stretch.gaps) + 1
    after_first = start + length_of_block(outline, stretch.first)
    last_start = end - length_of_block(outline, stretch.last - 1)
    left, right = run_around(one, stretch.filled, last_start, after_first)
    return span(one, start, start + right - after_first) | span(one, end - last_start + left, end)


@kernel(**INLINE)
def _in_reach(one: Bits, outline: Outline, stretch: Stretch) -> Bits:
    """The cells that some block can reach, once each tethered one has hemmed in the others."""
    least, most, cells = 0, stretch.slack, one & 0
    for index in range(stretch.last - 1, stretch.first - 1, -1):
        most = outline.most_slide[index] = min(most, outline.most_slide[index])
    for index in range(stretch.first, stretch.last):
        least = max(least, outline.least_slide[index])
        end = outline.starts[index + 1] - 1 + outline.most_slide[index]
        cells |= span(one, outline.starts[index] + least, end)
    return cells


@kernel(**APART)
def by_pieces(one: Bits, outline: Outline, empty: Bits, filled: Bits) -> Step:
    """The rest. It leaves line analysis no cells."""
    stretch, none = stretch_of(one, outline, empty, filled), one & 0
    unsettled, shift = stretch.gaps & ~stretch.filled, stretch.shift
    cells = unsettled & _gaps_too_small(one, outline, stretch)
    if cells:
        return techniques.GAP_TOO_SMALL, cells << shift, none
    joined, split = _between_pieces(one, outline, stretch)
    if unsettled & joined:
        return techniques.JOINING, none, (unsettled & joined) << shift
    if unsettled & split:
        return techniques.SPLITTING, (unsettled & split) << shift, none
    cells = unsettled & _mercury(one, outline, stretch)
    if cells:
        return techniques.MERCURY, cells << shift, none
    cells = unsettled & ~_in_reach(one, outline, stretch)
    return techniques.OUT_OF_REACH if cells else techniques.LINE_ANALYSIS, cells << shift, none
