"""Complete logic for one line, on all of its cells at once."""

from solver.nonogram.engine.bits import Bits, Integers, as_wide_as, load, store, wide
from solver.runtime.kernels import INNER, kernel

INLINE = INNER | {"forceinline": True}
APART = INNER | {"forceinline": False}
"""For a long kernel, which would inherit inlining from its caller and be compiled again in each."""

LONGEST_IN_A_WORD = 60
"""A line up to this long is solved in machine words, which are twice as quick as `Bits`."""
HALVINGS, DOUBLINGS = 3, 5
"""Loops take at least so many steps: spare work costs less than a mispredicted branch."""


@kernel(**INLINE)
def span(one: Bits, start: int, end: int) -> Bits:
    """The cells from `start` up to `end`, which are none if it comes first."""
    return (one << max(start, end)) - (one << start)


@kernel(**INLINE)
def starts_of_runs(cells: Bits, length: int) -> Bits:
    """Where `length` of these cells in a row begin."""
    for _ in range(HALVINGS):
        cells, length = cells & cells >> (length >> 1), length + 1 >> 1
    while length > 1:
        cells, length = cells & cells >> (length >> 1), length + 1 >> 1
    return cells


@kernel(**INLINE)
def covered_from(starts: Bits, length: int) -> Bits:
    """The cells under a block that begins at any of these starts."""
    for _ in range(HALVINGS):
        starts, length = starts | starts << (length >> 1), length + 1 >> 1
    while length > 1:
        starts, length = starts | starts << (length >> 1), length + 1 >> 1
    return starts


@kernel(**INNER)
def walk_on(positions: Bits, passable: Bits) -> Bits:
    """Everywhere that a walk forwards over passable cells leads: the carry does the walking."""
    return positions | ((passable + (positions & passable)) ^ passable)


@kernel(**INLINE)
def walk_back(positions: Bits, passable: Bits) -> Bits:
    """The same backwards, in strides that double."""
    for doublings in range(DOUBLINGS):
        positions |= passable & (positions >> (1 << doublings))
        passable &= passable >> (1 << doublings)
    stride = 1 << DOUBLINGS
    while passable:
        positions |= passable & (positions >> stride)
        passable, stride = passable & passable >> stride, 2 * stride
    return positions


@kernel(**APART)
def possible_in(
    blocks: Integers, cells: Bits, empty: Bits, filled: Bits, scratch: Integers
) -> tuple[Bits, Bits]:
    """As `possible`, compiled once for words and once for `Bits`.

    Every block takes one empty cell after it, so the line gets a spare cell at its end. The pass
    forwards finds where each block can start given those before it, and the pass back keeps the
    starts from which the end can be reached.
    """
    nowhere = may_empty = may_fill = cells & 0
    fillable = cells & ~empty
    passable = (cells << 1 | 1) & ~filled
    reached = walk_on(nowhere | 1, passable)
    for index in range(len(blocks)):
        block = blocks[index]
        if block > LONGEST_IN_A_WORD and not cells >> LONGEST_IN_A_WORD:
            return nowhere, nowhere
        starts = reached & starts_of_runs(fillable, block) & (passable >> block)
        store(scratch, index, 0, reached)
        store(scratch, index, 1, starts)
        reached = walk_on(starts << block + 1, passable)

    ahead = reached & (cells + 1 << 1)
    if not ahead:
        return nowhere, nowhere
    for index in range(len(blocks) - 1, -1, -1):
        block = blocks[index]
        ahead = walk_back(ahead, reached & passable)
        starts = as_wide_as(cells, load(scratch, index, 1)) & (ahead >> block + 1)
        store(scratch, index, 1, starts)
        may_empty |= (ahead >> 1) & reached & passable | starts << block
        may_fill |= covered_from(starts, block)
        ahead, reached = starts, as_wide_as(cells, load(scratch, index, 0))
    may_empty |= walk_back(ahead, reached & passable) >> 1
    return may_empty & cells, may_fill


@kernel(**INNER)
def possible(
    blocks: Integers, length: int, empty: Bits, filled: Bits, scratch: Integers
) -> tuple[Bits, Bits]:
    """The cells that some placement leaves empty, and those that some placement fills.

    Both are clear when there is no placement. Where each block can start is left in side 1 of
    `scratch`.
    """
    if length > LONGEST_IN_A_WORD:
        return possible_in(blocks, (wide(1) << length) - 1, empty, filled, scratch)
    cells = (1 << length) - 1
    may_empty, may_fill = possible_in(
        blocks, cells, as_wide_as(cells, empty), as_wide_as(cells, filled), scratch
    )
    return wide(may_empty), wide(may_fill)
