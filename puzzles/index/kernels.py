"""The index's hot loops. Puzzle n is at position n - 1, in block (n - 1) // BLOCK."""

import numpy as np
from numpy.typing import NDArray

from solver.kernels import kernel

BLOCK = 1 << 16

Ids = NDArray[np.uint16] | NDArray[np.uint32]
Counts = NDArray[np.int32]
"""How many puzzles each profile (row) has in each block (column)."""
Match = NDArray[np.bool_]
"""For each profile, whether it is wanted."""


@kernel
def count_blocks(profile_of: Ids, counts: Counts) -> None:
    for position, profile in enumerate(profile_of):
        counts[profile, position // BLOCK] += 1


@kernel
def sum_matching(counts: Counts, match: Match) -> NDArray[np.int32]:
    """How many wanted puzzles each block has."""
    totals = np.zeros(counts.shape[1], np.int32)
    for profile, wanted in enumerate(match):
        if wanted:
            for block in range(len(totals)):
                totals[block] += counts[profile, block]
    return totals
