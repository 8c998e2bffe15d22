"""How many puzzles each group has in each block, from which any page of any filter is found."""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from puzzles.index.kernels import BLOCK_BITS, Ids, Match, Numbers, add_cells, frozen


class SparseCounts(NamedTuple):
    """Counts by group and block. A group has a cell only in the blocks that hold some of it.

    However many groups there are, there are never more cells than puzzles.
    """

    totals: Numbers
    """How many puzzles each group has."""
    sizes: Numbers
    """How many puzzles each block has."""
    starts: Numbers
    """Where each group's cells begin, and then where the last group's end."""
    cells: NDArray[np.uint32]
    """A block, and below its bits the group's puzzles in that block, less one."""

    @classmethod
    def of(cls, groups_in: Callable[[int], Ids], groups: int, blocks: int) -> Self:
        """From a function that gives the group of each puzzle in a block."""
        totals, lengths = np.zeros((2, groups), np.int64)
        sizes, found = np.zeros(blocks, np.int64), []
        for block in range(blocks):
            present, counts = np.unique(groups_in(block).astype(np.uint32), return_counts=True)
            totals[present] += counts
            lengths[present] += 1
            sizes[block] = counts.sum()
            found.append((present, (block << BLOCK_BITS | counts - 1).astype(np.uint32)))
        starts = np.concatenate([[0], np.cumsum(lengths)])
        cells, ends = np.empty(starts[-1], np.uint32), starts.copy()
        for present, own in found:
            cells[ends[present]] = own
            ends[present] += 1
        return cls(totals, sizes, frozen(starts), frozen(cells))

    def by_block(self, match: Match) -> Numbers:
        """How many wanted puzzles each block has. It adds up the wanted or the rest, if fewer."""
        sums = np.zeros(len(self.sizes), np.int64)
        is_most = 2 * (self.totals @ match) > self.sizes.sum()
        add_cells(self.starts, self.cells, ~match if is_most else match, sums)
        return self.sizes - sums if is_most else sums
