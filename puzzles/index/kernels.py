"""The index's hot loops. Puzzle n is at position n - 1, in block (n - 1) // BLOCK."""

import numpy as np
from numpy.typing import NDArray

from solver.kernels import kernel

BLOCK_BITS = 16
BLOCK = 1 << BLOCK_BITS

Numbers = NDArray[np.int64]
Ids = NDArray[np.uint16] | NDArray[np.uint32]
"""The group of each puzzle."""
Match = NDArray[np.bool_]
"""For each group, whether it is wanted."""


@kernel
def add_cells(starts: Numbers, cells: NDArray[np.uint32], match: Match, sums: Numbers) -> None:
    """Add the wanted groups' cells of a `SparseCounts` to their blocks' sums."""
    for group, wanted in enumerate(match):
        if wanted:
            for cell in cells[starts[group] : starts[group + 1]]:
                sums[cell >> BLOCK_BITS] += (cell & BLOCK - 1) + 1


@kernel
def add_by_value(values: Numbers, weights: Numbers, sums: Numbers) -> None:
    """`np.bincount`, in whole numbers."""
    for group, value in enumerate(values):
        sums[value] += weights[group]


@kernel
def add_by_tag(masks: Numbers, weights: Numbers, needed: int, banned: int, sums: Numbers) -> None:
    """Add each weight to `sums[tag, whether its mask has the tag]`, if the other tags pass."""
    passing, having = 0, np.zeros(len(sums), np.int64)
    for group, mask in enumerate(masks):
        weight, failing = weights[group], needed & ~mask | banned & mask
        if weight and not failing:
            passing += weight
            for tag in range(len(sums)):
                having[tag] += weight & -(mask >> tag & 1)
        elif weight and not failing & failing - 1:
            for tag in range(len(sums)):
                if failing == 1 << tag:
                    sums[tag, mask >> tag & 1] += weight
    for tag in range(len(sums)):
        sums[tag, 0] += passing - having[tag]
        sums[tag, 1] += having[tag]


# The plain form of `SparseCounts`, which was released, and against which that is tested.

Counts = NDArray[np.int32]
"""How many puzzles each group (row) has in each block (column)."""


def count_blocks(profile_of: Ids, counts: Counts) -> None:
    np.add.at(counts, (profile_of, np.arange(len(profile_of)) // BLOCK), 1)


def sum_matching(counts: Counts, match: Match) -> NDArray[np.int32]:
    """How many wanted puzzles each block has."""
    return np.asarray(counts[match].sum(axis=0, dtype=np.int32))
