"""The puzzles that pass a filter, in order: a sequence that is never built."""

import random
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from puzzles.index.filters import Filters
from puzzles.index.kernels import BLOCK, Match, add_by_value
from puzzles.index.order import Order
from puzzles.index.populations import Numbers, Population


class Selection:
    """The numbers of the puzzles that pass a filter, as a sequence.

    Sliceable and sized, so Django's Paginator can page it.
    """

    def __init__(
        self,
        population: Population,
        filters: Filters,
        *,
        hardest: bool = False,
        order: Order = Order.NUMBER,
    ) -> None:
        self.population = population
        self._index = population.index
        self._match = filters.match(self._index)
        self._order = Order.HARDEST if hardest else order
        self._tiers: dict[int, tuple[Match, Numbers]] = {}

    def __len__(self) -> int:
        return int(self._weights.sum())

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
        tier = int(self._tier_of[self._index.profile_of[number - 1]])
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
    def _weights(self) -> Numbers:
        """How many puzzles each group gives."""
        return self.population.totals * self._match

    @cached_property
    def _tier_of(self) -> Numbers:
        return self._order.tiers(self._index.groups)

    @cached_property
    def _before(self) -> Numbers:
        """How many puzzles come before each tier, and then how many there are in all."""
        sizes = np.zeros(self._tier_of.max(initial=0) + 1, np.int64)
        add_by_value(self._tier_of, self._weights, sizes)
        return np.concatenate([[0], np.cumsum(sizes)])

    def _tier(self, tier: int) -> tuple[Match, Numbers]:
        """Its wanted groups, and how many of its puzzles each block has."""
        if tier not in self._tiers:
            match = self._match & (self._tier_of == tier)
            self._tiers[tier] = match, self.population.by_block(match)
        return self._tiers[tier]
