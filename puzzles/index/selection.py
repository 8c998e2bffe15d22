"""The puzzles that pass a filter, in order: a sequence that is never built."""

import random
from collections.abc import Iterator

import numpy as np
from django.utils.functional import cached_property

from puzzles.index.filters import Filters
from puzzles.index.kernels import BLOCK, Match, Numbers
from puzzles.index.order import Order
from puzzles.index.populations import Population
from puzzles.index.tables import Details, field_of

MOST_ADDED_UP = 1 << 17
"""A tier that holds more puzzles, and leaves out more, is found through any checkpoints."""
WALKED = 12
"""It is quicker to walk so many blocks from one that has been counted than to count another."""


class _Tier:
    """Some wanted groups, whose puzzles come by number. It counts them block by block."""

    def __init__(self, population: Population, match: Match) -> None:
        self._population, self._match = population, match

    def runs(self, start: int) -> Iterator[Numbers]:
        ends = np.cumsum(self._counts)
        for block in np.flatnonzero((self._counts > 0) & (ends > start)).tolist():
            skipped = max(0, start - int(ends[block] - self._counts[block]))
            yield self._members(block)[skipped:]

    def rank(self, number: int) -> int:
        block = (number - 1) // BLOCK
        return self._before(block) + int(np.searchsorted(self._members(block), number))

    def _members(self, block: int) -> Numbers:
        return self._population.members(block, self._match)

    def _before(self, block: int) -> int:
        return int(self._counts[:block].sum())

    @cached_property
    def _counts(self) -> Numbers:
        return self._population.by_block(self._match)


class _LargeTier(_Tier):
    """One with too many puzzles for that. A census is shuffled, so they are spread evenly: it
    guesses the block of a place, and walks the little way from there."""

    def __init__(self, population: Population, match: Match, length: int) -> None:
        super().__init__(population, match)
        self._length = length
        self._known = {0: 0}

    def runs(self, start: int) -> Iterator[Numbers]:
        blocks = self._population.index.blocks
        first = start * blocks // self._length
        first = next((block for block in self._known if abs(block - first) <= WALKED), first)
        place = self._before(first)
        while place > start:
            first -= 1
            place -= len(self._members(first))
        for block in range(first, blocks):
            members = self._members(block)
            if len(run := members[max(0, start - place) :]):
                yield run
            place += len(members)

    def _before(self, block: int) -> int:
        if block not in self._known:
            self._known[block] = self._population.before(block, self._match)
        return self._known[block]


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
        self._tiers: dict[int, _Tier] = {}

    def __len__(self) -> int:
        return self._length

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
                yield from self._tier(value).runs(max(0, start))
            start -= length

    def rank(self, number: int) -> int:
        """How many come before a puzzle of the series, whether or not it is selected itself."""
        own, sign = self._value_of(number), self._order.sign
        before = sum(n for value, n in self._lengths.items() if sign * value < sign * own)
        return before + self._tier(own).rank(number)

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
    def _length(self) -> int:
        return self._filters.count(self.population)

    @cached_property
    def _match(self) -> Match:
        return self._filters.match(self._index)

    @cached_property
    def _lengths(self) -> dict[int, int]:
        """How many puzzles each tier has, in order, by the value that they share."""
        field = self._order.field
        if field is None:
            return {0: len(self)} if len(self) else {}
        lengths = self._filters.spread(self.population, field)
        if field == "difficulty" and self._filters.difficulty:
            low, high = self._filters.difficulty
            lengths = {value: length for value, length in lengths.items() if low <= value <= high}
        return dict(sorted(lengths.items(), reverse=self._order.sign < 0))

    def _value_of(self, number: int) -> int:
        field, group = self._order.field, self._index.group_of[number - 1]
        if field == "difficulty":
            return int(self._index.groups.difficulties[group])
        return int(field_of(self._index.codes[group], field)) if field else 0

    def _groups_with(self, value: int) -> Match:
        field, table = self._order.field, self._index.table
        if field is None:
            return self._match
        if field == "difficulty":
            return np.asarray(self._match & (table.groups.difficulties == value))
        return self._match & table.match(table.fields[field] == value, Details())

    def _tier(self, value: int) -> _Tier:
        if value not in self._tiers:
            match, length = self._groups_with(value), self._lengths.get(value, 0)
            fewer = min(length, len(self._index) - length)
            is_large = self._index.checkpoints is not None and fewer > MOST_ADDED_UP
            self._tiers[value] = (
                _LargeTier(self.population, match, length)
                if is_large
                else _Tier(self.population, match)
            )
        return self._tiers[value]
