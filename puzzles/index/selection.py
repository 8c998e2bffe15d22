"""The puzzles that pass a filter, in order: a sequence that is never built."""

import random
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from puzzles.index.filters import Filters
from puzzles.index.kernels import BLOCK, Match
from puzzles.index.populations import Numbers, Population
from solver.profile import EFFORT_SHIFT


class Selection:
    """Sliceable and sized, so Django's Paginator can page it.

    The order is tier by tier, and by number within a tier. Hardest first, a tier is a grade and
    an effort; otherwise there is only one.
    """

    def __init__(self, population: Population, filters: Filters, *, hardest: bool = False) -> None:
        self.population = population
        self._index = population.index
        self._match = filters.match(self._index)
        self._hardest = hardest
        self._tiers: dict[int, tuple[Match, Numbers]] = {}

    def __len__(self) -> int:
        return int(self._before[-1])

    def __contains__(self, number: int) -> bool:
        held = self.population.holds(np.array([number]))[0]
        return bool(held and self._match[self._index.profile_of[number - 1]])

    def __getitem__(self, places: slice) -> list[int]:
        start, stop, _ = places.indices(len(self))
        numbers: list[int] = []
        runs = self.runs(start)
        while (wanted := stop - start - len(numbers)) > 0 and (run := next(runs, None)) is not None:
            numbers += run[:wanted].tolist()
        return numbers

    def runs(self, start: int = 0) -> Iterator[Numbers]:
        """The numbers from a place onwards, at most a block at a time."""
        before = self._before
        for tier in np.flatnonzero((np.diff(before) > 0) & (before[1:] > start)).tolist():
            match, counts = self._tier(tier)
            ends = before[tier] + np.cumsum(counts)
            for block in np.flatnonzero((counts > 0) & (ends > start)).tolist():
                skipped = max(0, start - int(ends[block] - counts[block]))
                yield self.population.members(block, match)[skipped:]

    def rank(self, number: int) -> int:
        """How many come before a puzzle of the series, whether or not it is selected itself."""
        profile = int(self._index.profile_of[number - 1])
        tier = int(np.count_nonzero(self._edges[1:] > profile))
        (match, counts), block = self._tier(tier), (number - 1) // BLOCK
        earlier = counts[:block].sum()
        beside = np.searchsorted(self.population.members(block, match), number)
        return int(self._before[tier] + earlier + beside)

    def after(self, number: int | None) -> int | None:
        """The next other puzzle, going round at the end. With no number, the first."""
        place = 0 if number is None else self.rank(number) + (number in self)
        following = self[place : place + 1] or self[:1]
        return next((found for found in following if found != number), None)

    def some(self, length: int) -> list[int]:
        """A run of neighbours that begins at a place drawn uniformly."""
        place = random.randint(0, max(0, len(self) - length))
        return self[place : place + length]

    def any(self) -> int | None:
        return next(iter(self.some(1)), None)

    @cached_property
    def _edges(self) -> Numbers:
        """Codes ascend with hardness, so tier t is the profiles edges[t + 1] up to edges[t]."""
        codes = self._index.codes
        if not self._hardest:
            return np.array([len(codes), 0])
        steps = np.flatnonzero(np.diff(codes >> EFFORT_SHIFT)) + 1
        return np.concatenate([[len(codes)], steps[::-1], [0]])

    @cached_property
    def _before(self) -> Numbers:
        """How many puzzles come before each tier, and then how many there are in all."""
        below = np.concatenate([[0], np.cumsum(self.population.totals * self._match)])
        return np.asarray(below[-1] - below[self._edges])

    def _tier(self, tier: int) -> tuple[Match, Numbers]:
        """Its wanted profiles, and how many of its puzzles each block has."""
        if tier not in self._tiers:
            profiles = slice(self._edges[tier + 1], self._edges[tier])
            match = np.zeros_like(self._match)
            match[profiles] = self._match[profiles]
            self._tiers[tier] = match, self.population.by_block(match)
        return self._tiers[tier]
