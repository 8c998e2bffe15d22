"""Complete logic for one line, on all of its cells at once."""

from solver.kernels import INNER, kernel
from solver.nonogram.engine.bits import Bits, Integers, load, store, wide


@kernel(**INNER)
def _starts_of_runs(cells: Bits, length: int) -> Bits:
    """Where `length` of these cells in a row begin."""
    covered = 1
    while covered < length:
        step = min(covered, length - covered)
        cells &= cells >> step
        covered += step
    return cells


@kernel(**INNER)
def _covered_from(starts: Bits, length: int) -> Bits:
    """The cells under a block that begins at any of these starts."""
    covered = 1
    while covered < length:
        step = min(covered, length - covered)
        starts |= starts << step
        covered += step
    return starts


@kernel(**INNER)
def _walk_on(positions: Bits, passable: Bits) -> Bits:
    """Everywhere that a walk forwards over passable cells leads: the carry does the walking."""
    return positions | ((passable + (positions & passable)) ^ passable)


@kernel(**INNER)
def _walk_back(positions: Bits, passable: Bits) -> Bits:
    """The same backwards, in strides that double."""
    for stride in (1, 2, 4, 8, 16, 32, 64):
        further = passable & (positions >> stride)
        if not further:
            break
        positions |= further
        passable &= passable >> stride
    return positions


@kernel(**INNER)
def possible(
    blocks: Integers, length: int, empty: Bits, filled: Bits, scratch: Integers
) -> tuple[Bits, Bits]:
    """The cells that some placement leaves empty, and those that some placement fills.

    Both are clear when there is no placement. Every block takes one empty cell after it, so the
    line gets a spare cell at its end. The pass forwards finds where each block can start given
    those before it, and the pass back keeps the starts from which the end can be reached.
    Those starts are left in side 1 of `scratch`.
    """
    cells = (wide(1) << length) - 1
    fillable = cells & ~empty
    passable = (cells << 1 | 1) & ~filled
    reached = _walk_on(wide(1), passable)
    for index in range(len(blocks)):
        block = blocks[index]
        starts = reached & _starts_of_runs(fillable, block) & (passable >> block)
        store(scratch, index, 0, reached)
        store(scratch, index, 1, starts)
        reached = _walk_on(starts << block + 1, passable)

    ahead = reached & (wide(2) << length)
    if not ahead:
        return wide(0), wide(0)
    may_empty = may_fill = wide(0)
    for index in range(len(blocks) - 1, -1, -1):
        block = blocks[index]
        ahead = _walk_back(ahead, reached & passable)
        starts = load(scratch, index, 1) & (ahead >> block + 1)
        store(scratch, index, 1, starts)
        may_empty |= (ahead >> 1) & reached & passable | starts << block
        may_fill |= _covered_from(starts, block)
        ahead, reached = starts, load(scratch, index, 0)
    may_empty |= _walk_back(ahead, reached & passable) >> 1
    return may_empty & cells, may_fill
