"""The puzzles that pass a filter, in order: a sequence that is never built."""

import random
from collections.abc import Iterator

import numpy as np
from django.utils.functional import cached_property

from puzzles.index.filters import Filters
from puzzles.index.kernels import BLOCK, Match, Numbers
from puzzles.index.order import Order
from puzzles.index.populations import Population


class Selection:
    """The numbers of the puzzles that pass a filter, as a sequence.

    Sliceable and sized, so Django's Paginator can page it.
    """

    def __init__(
        self, population: Population, filters: Filters, *, order: Order = Order.NUMBER
    ) -> None:
        self.population = population
        self._index = population.index
        self._filters = filters
        self._order = order
        self._tiers: dict[int, tuple[Match, Numbers]] = {}

    def __len__(self) -> int:
        return int(self.population.totals @ self._match)

    def __contains__(self, number: int) -> bool:
        held = self.population.holds(np.array([number]))[0]
        return bool(held and self._match[self._index.group_of[number - 1]])

    def __getitem__(self, places: slice) -> list[int]:
        start, stop, _ = places.indices(len(self))
        numbers: list[int] = []
        runs = self.runs(start)
        while (wanted := stop - start - len(numbers)) > 0 and (run := next(runs, None)) is not None:
            numbers += run[:wanted].tolist()
        return numbers

    def runs(self, start: int = 0) -> Iterator[Numbers]:
        """The numbers from a place onwards, at most a block at a time."""
        for value, length in self._lengths.items():
            if start < length:
                match, counts = self._tier(value)
                ends = np.cumsum(counts)
                for block in np.flatnonzero((counts > 0) & (ends > start)).tolist():
                    skipped = max(0, start - int(ends[block] - counts[block]))
                    yield self.population.members(block, match)[skipped:]
            start -= length

    def rank(self, number: int) -> int:
        """How many come before a puzzle of the series, whether or not it is selected itself."""
        own, sign = int(self._values[self._index.group_of[number - 1]]), self._order.sign
        in_tiers = sum(n for value, n in self._lengths.items() if sign * value < sign * own)
        (match, counts), block = self._tier(own), (number - 1) // BLOCK
        in_block = np.searchsorted(self.population.members(block, match), number)
        return int(in_tiers + counts[:block].sum() + in_block)

    def first_in_rows(self, numbers: Numbers) -> Numbers:
        """For each row of a table of numbers, the selected one that comes first. Each has one."""
        groups = self._index.group_of[numbers - 1]
        held = self.population.holds(numbers.ravel()).reshape(numbers.shape) & self._match[groups]
        turns = self._order.sign * self._values[groups].astype(np.int64) * (len(self._index) + 1)
        first = np.where(held, turns + numbers, np.iinfo(np.int64).max).argmin(axis=1)
        return np.take_along_axis(numbers, first[:, None], axis=1).ravel()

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
    def _match(self) -> Match:
        return self._filters.match(self._index)

    @cached_property
    def _values(self) -> Numbers:
        """For each group, the value that the puzzles of its tier share."""
        field = self._order.field
        return self._index.field(field) if field else np.zeros_like(self._index.codes)

    @cached_property
    def _lengths(self) -> dict[int, int]:
        """How many puzzles each tier has, in order, by the value that they share."""
        sums = np.bincount(self._values, self.population.totals * self._match)
        values = np.flatnonzero(sums)[:: self._order.sign]
        return {value: int(sums[value]) for value in values.tolist()}

    def _tier(self, value: int) -> tuple[Match, Numbers]:
        """The wanted groups of a tier, and how many of their puzzles each block has."""
        if value not in self._tiers:
            match = self._match & (self._values == value)
            self._tiers[value] = match, self.population.by_block(match)
        return self._tiers[value]
