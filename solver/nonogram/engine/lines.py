"""Complete logic for one line, on all of its cells at once."""

from solver.nonogram.engine.bits import Bits, Integers, as_wide_as, load, store, wide
from solver.runtime.kernels import INNER, kernel

LONGEST_IN_A_WORD = 60
"""A line up to this long is solved in machine words, which are twice as quick as `Bits`."""
SHORT = 4
"""Loops treat every length up to this alike: spare work costs less than a mispredicted branch."""


@kernel(**INNER)
def starts_of_runs(cells: Bits, length: int) -> Bits:
    """Where `length` of these cells in a row begin."""
    covered = 1
    while covered < max(length, SHORT):
        cells &= cells >> max(0, min(covered, length - covered))
        covered *= 2
    return cells


@kernel(**INNER)
def covered_from(starts: Bits, length: int) -> Bits:
    """The cells under a block that begins at any of these starts."""
    covered = 1
    while covered < max(length, SHORT):
        starts |= starts << max(0, min(covered, length - covered))
        covered *= 2
    return starts


@kernel(**INNER)
def walk_on(positions: Bits, passable: Bits) -> Bits:
    """Everywhere that a walk forwards over passable cells leads: the carry does the walking."""
    return positions | ((passable + (positions & passable)) ^ passable)


@kernel(**INNER)
def walk_back(positions: Bits, passable: Bits) -> Bits:
    """The same backwards, in strides that double."""
    stride = 1
    while stride <= SHORT or passable:
        positions |= passable & (positions >> stride)
        passable &= passable >> stride
        stride *= 2
    return positions


@kernel(**INNER)
def _possible(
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
        return _possible(blocks, (wide(1) << length) - 1, empty, filled, scratch)
    cells = (1 << length) - 1
    may_empty, may_fill = _possible(
        blocks, cells, as_wide_as(cells, empty), as_wide_as(cells, filled), scratch
    )
    return wide(may_empty), wide(may_fill)
