"""How many puzzles each group has in each block, from which any page of any filter is found."""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from puzzles.index.kernels import (
    BLOCK,
    BLOCK_BITS,
    Ids,
    Match,
    Numbers,
    add_cells,
    count_wanted,
    frozen,
    sum_wanted,
)

CHECKPOINTS = 64


class SparseCounts(NamedTuple):
    """A group has a cell only in the blocks that hold some of it, so that however many groups
    there are, there are never more cells than puzzles."""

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
        is_most = 2 * sum_wanted(frozen(self.totals), frozen(match)) > self.sizes.sum()
        add_cells(self.starts, self.cells, frozen(~match if is_most else match), sums)
        return self.sizes - sums if is_most else sums


class Checkpoints(NamedTuple):
    """How many puzzles each group has before each of some evenly spaced blocks.

    A large census has too many cells to add up for a filter that lets much through. Such a filter
    is counted up to the nearest checkpoint instead, and from there puzzle by puzzle.
    """

    counts: NDArray[np.uint32]
    """A row for each checkpoint. The first is at block 0, and the last is past the end."""

    @classmethod
    def of(cls, group_of: Ids, groups: int) -> Self:
        counts, step = (
            np.zeros((CHECKPOINTS + 1, groups), np.uint32),
            _spacing(group_of, CHECKPOINTS) * BLOCK,
        )
        for row in range(CHECKPOINTS):
            more = np.bincount(group_of[row * step : (row + 1) * step], minlength=groups)
            counts[row + 1] = counts[row] + more
        return cls(counts)

    def before(self, block: int, match: Match, group_of: Ids) -> int:
        """How many wanted puzzles come before a block."""
        spacing = _spacing(group_of, len(self.counts) - 1)
        row = round(block / spacing)
        first, end = sorted((row * spacing * BLOCK, block * BLOCK))
        between = count_wanted(frozen(group_of[first:end]), frozen(match))
        counted = sum_wanted(frozen(self.counts[row]), frozen(match))
        return counted + between if block > row * spacing else counted - between


def _spacing(group_of: Ids, stretches: int) -> int:
    """How many blocks lie between two checkpoints."""
    return -(-len(group_of) // (BLOCK * stretches))
