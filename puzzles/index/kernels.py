"""The index's hot loops. Puzzle n is at position n - 1, in block (n - 1) // BLOCK."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.runtime.kernels import OUTER, kernel

BLOCK_BITS = 16
BLOCK = 1 << BLOCK_BITS

Numbers = NDArray[np.int64]
Ids = NDArray[np.uint16] | NDArray[np.uint32]
"""The group of each puzzle."""
Match = NDArray[np.bool_]
"""For each group, whether it is wanted."""


def frozen(array: NDArray[Any]) -> NDArray[Any]:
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
def add_by_tag(masks: Numbers, weights: Numbers, needed: int, banned: int, sums: Numbers) -> None:
    """Add each group's weight to `sums[bit]`, for each bit apart from which its tags pass.

    The weight goes in column 1 if the group has that bit's tag, and in column 0 if it lacks it.
    """
    for group in range(len(masks)):
        mask, weight = masks[group], weights[group]
        failing = needed & ~mask | banned & mask
        for bit in range(len(sums) if weight else 0):
            if not failing & ~(1 << bit):
                sums[bit, mask >> bit & 1] += weight
