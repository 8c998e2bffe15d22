"""The index's hot loops. Puzzle n is at position n - 1, in block (n - 1) // BLOCK."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from solver.runtime.kernels import OUTER, kernel

BLOCK_BITS = 16
BLOCK = 1 << BLOCK_BITS
PIECE_BITS = 8
PIECE = (1 << PIECE_BITS) - 1
"""Tags are counted by the values of whole bytes of their masks, and only then one by one."""

Array = TypeVar("Array", bound=NDArray[Any])
Numbers = NDArray[np.int64]
Ids = NDArray[np.uint16] | NDArray[np.uint32]
"""The group of each puzzle."""
Match = NDArray[np.bool_]
"""For each group, whether it is wanted."""


def frozen(array: Array) -> Array:
    """A view that is read-only like a mapped file, so that a kernel is compiled for one type."""
    view = array.view()
    view.flags.writeable = False
    return view


@kernel(**OUTER)
def add_cells(starts: Numbers, cells: NDArray[np.uint32], match: Match, sums: Numbers) -> None:
    """Add the wanted groups' cells of a `SparseCounts` to their blocks' sums."""
    for group in range(len(match)):
        if match[group]:
            for cell in cells[starts[group] : starts[group + 1]]:
                sums[cell >> BLOCK_BITS] += (cell & BLOCK - 1) + 1


@kernel(**OUTER)
def sum_wanted(weights: NDArray[np.integer[Any]], match: Match) -> int:
    total = 0
    for group in range(len(match)):
        total += weights[group] * match[group]
    return total


@kernel(**OUTER)
def count_wanted(group_of: Ids, match: Match) -> int:
    count = 0
    for place in range(len(group_of)):
        count += match[group_of[place]]
    return count


@kernel(**OUTER)
def add_by_run(starts: Numbers, weights: Numbers, match: Match, sums: Numbers) -> None:
    """Add the wanted weights of each run of groups to that run's sum."""
    for run in range(len(sums)):
        first, end = starts[run], starts[run + 1]
        sums[run] += sum_wanted(weights[first:end], match[first:end])


@kernel(**OUTER)
def add_by_value(values: NDArray[np.uint8], weights: Numbers, match: Match, sums: Numbers) -> None:
    """`np.bincount` of the wanted groups, in whole numbers."""
    for group in range(len(match)):
        sums[values[group]] += weights[group] * match[group]


@kernel(**OUTER)
def keep_tagged(masks: Numbers, needed: int, banned: int, match: Match) -> None:
    """Unmatch each group that lacks a needed tag or has a banned one."""
    for group in range(len(match)):
        match[group] &= (needed & ~masks[group] | banned & masks[group]) == 0


@kernel(**OUTER)
def add_by_tags(
    masks: Numbers, weights: Numbers, match: Match, needed: int, banned: int, sums: Numbers
) -> None:
    """Add the wanted weights to `sums[piece, failing, bits]`, by each piece of their masks.

    `failing` is 0 where all the tags pass. Where just one fails, the weight goes to that tag's
    piece alone: under 1 if the mask lacks the tag and 2 if it has it, and with only its bit.
    """
    for group in range(len(match)):
        if not match[group]:
            continue
        mask, weight = masks[group], weights[group]
        failing = needed & ~mask | banned & mask
        if not failing:
            for piece in range(len(sums)):
                sums[piece, 0, mask >> piece * PIECE_BITS & PIECE] += weight
        elif not failing & failing - 1:
            for piece in range(len(sums)):
                sums[piece, 1 + (failing & mask != 0), failing >> piece * PIECE_BITS & PIECE] += (
                    weight
                )
