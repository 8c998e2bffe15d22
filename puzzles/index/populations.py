"""Sets of a series's puzzles that can count themselves by group and by block."""

from collections.abc import Iterable
from typing import Protocol, Self

import numpy as np
from django.utils.functional import cached_property
from numpy.typing import NDArray

from puzzles.index.counts import SparseCounts
from puzzles.index.kernels import BLOCK, Ids, Match, Numbers
from solver.census.groups import Grouper, Groups
from solver.core.profile import EFFORT_SHIFT, FIELD_BITS

PROFILE_FIELDS = FIELD_BITS | {"hardness": (EFFORT_SHIFT, 18)}
"""Hardness is the grade and the effort together."""


def field_of(codes: Numbers, name: str) -> Numbers:
    """One field of many profiles."""
    shift, bits = PROFILE_FIELDS[name]
    return codes >> shift & (1 << bits) - 1


class Population(Protocol):
    @property
    def index(self) -> "Index": ...

    @property
    def totals(self) -> Numbers:
        """How many members each group has."""

    def by_block(self, match: Match) -> Numbers:
        """How many wanted members each block has."""

    def members(self, block: int, match: Match) -> Numbers:
        """The wanted members of one block, ascending."""

    def holds(self, numbers: Numbers) -> NDArray[np.bool_]: ...


class Index:
    """Every puzzle of a series, in groups that agree in profile, difficulty and patterns."""

    def __init__(
        self,
        groups: Groups,
        group_of: Ids,
        counts: SparseCounts | None = None,
        numbers: Numbers | None = None,
    ) -> None:
        """`group_of` is each number's group. Where there are gaps, `numbers` lists the puzzles."""
        self.groups, self.codes = groups, groups.codes
        self.group_of = group_of
        self.blocks = -(-len(group_of) // BLOCK)
        self._numbers = numbers
        self.total = len(group_of if numbers is None else numbers)
        self.counts = counts or SparseCounts.of(self._groups_held_in, len(self.codes), self.blocks)

    @classmethod
    def of(cls, code_of_each: Numbers) -> Self:
        """Puzzles of which only the profiles are known."""
        codes, group_of = np.unique(code_of_each, return_inverse=True)
        groups = Groups(codes, np.zeros(len(codes), np.uint8), np.zeros_like(codes))
        return cls(groups, group_of.astype(np.uint32))

    def plus(self, rows: Numbers) -> "Index":
        """With more puzzles at its end, each given as its number, code, difficulty and patterns."""
        grouper = Grouper()
        known = grouper.label(np.column_stack(self.groups))
        numbers = np.concatenate([self.numbers_at(np.arange(self.total)), rows[:, 0]])
        labels = np.zeros(numbers.max(initial=0), np.int64)
        labels[: len(self)] = known[self.group_of]
        labels[rows[:, 0] - 1] = grouper.label(rows[:, 1:].copy())
        groups, places = grouper.groups()
        held = numbers if len(numbers) < len(labels) else None
        return Index(groups, places[labels], numbers=held)

    def __len__(self) -> int:
        """The last number. It is more than `total` where the series has gaps."""
        return len(self.group_of)

    def numbers_at(self, places: Numbers) -> Numbers:
        """The numbers of the puzzles at some places, which count from zero and skip the gaps."""
        return places + 1 if self._numbers is None else self._numbers.take(places, mode="clip")

    def places_of(self, numbers: Numbers) -> Numbers:
        return numbers - 1 if self._numbers is None else np.searchsorted(self._numbers, numbers)

    @property
    def index(self) -> Self:
        return self

    def field(self, name: str) -> Numbers:
        """Each group's difficulty, its patterns, or a field of its profile.

        It is made anew each time, so that no process keeps a copy of a mapped census.
        """
        if name in PROFILE_FIELDS:
            return field_of(self.codes, name)
        own = self.groups.difficulties if name == "difficulty" else getattr(self.groups, name)
        return np.array(own, np.int64)

    @property
    def totals(self) -> Numbers:
        return self.counts.totals

    def groups_in(self, block: int) -> Ids:
        return self.group_of[block * BLOCK : (block + 1) * BLOCK]

    def by_block(self, match: Match) -> Numbers:
        return self.counts.by_block(match)

    def members(self, block: int, match: Match) -> Numbers:
        numbers = np.flatnonzero(match.take(self.groups_in(block))) + block * BLOCK + 1
        return numbers if self._numbers is None else numbers[self.holds(numbers)]

    def holds(self, numbers: Numbers) -> NDArray[np.bool_]:
        if self._numbers is None:
            return (numbers >= 1) & (numbers <= len(self))
        return np.asarray(self.numbers_at(self.places_of(numbers)) == numbers)

    def _groups_held_in(self, block: int) -> Ids:
        if self._numbers is None:
            return self.groups_in(block)
        return self.group_of[self.members(block, np.ones(len(self.codes), np.bool_)) - 1]


class Listed:
    """Puzzles given by number, such as those that one player has solved."""

    def __init__(self, index: Index, numbers: Iterable[int] | Numbers) -> None:
        """List some numbers, none of them twice."""
        given = numbers if isinstance(numbers, np.ndarray) else np.fromiter(numbers, np.int64)
        self.index = index
        # Numbers fit 32 bits, at which NumPy sorts with vector instructions.
        self.numbers = np.sort(given[index.holds(given)].astype(np.uint32)).astype(np.int64)

    def __len__(self) -> int:
        return len(self.numbers)

    def plus(self, numbers: Numbers) -> "Listed":
        """With a few more, for far less than the cost of listing them all again."""
        more = Listed(self.index, numbers)
        if not len(more):
            return self
        both, places = Listed(self.index, ()), np.searchsorted(self.numbers, more.numbers)
        both.numbers = np.insert(self.numbers, places, more.numbers)
        both._groups = np.insert(self._groups, places, more._groups)
        return both

    @cached_property
    def _groups(self) -> Numbers:
        return self.index.group_of.take(self.numbers - 1).astype(np.int64)

    @cached_property
    def _edges(self) -> Numbers:
        """Where each block begins in `numbers`."""
        return np.searchsorted(self.numbers, np.arange(self.index.blocks + 1) * BLOCK + 1)

    @cached_property
    def totals(self) -> Numbers:
        return np.bincount(self._groups, minlength=len(self.index.codes))

    def by_block(self, match: Match) -> Numbers:
        wanted = np.flatnonzero(match.take(self._groups))
        return np.diff(np.searchsorted(wanted, self._edges))

    def members(self, block: int, match: Match) -> Numbers:
        part = slice(self._edges[block], self._edges[block + 1])
        return self.numbers[part][match.take(self._groups[part])]

    def holds(self, numbers: Numbers) -> NDArray[np.bool_]:
        if not len(self):
            return np.zeros(len(numbers), np.bool_)
        places = np.searchsorted(self.numbers, numbers)
        return np.asarray(self.numbers.take(places, mode="clip") == numbers)


class Without:
    """A population less some listed puzzles."""

    def __init__(self, whole: Population, listed: Listed) -> None:
        self.index = whole.index
        self._whole = whole
        held = whole.holds(listed.numbers)
        self.removed = listed if held.all() else Listed(self.index, listed.numbers[held])

    def without(self, numbers: Numbers) -> "Without":
        """What is left after some more numbers that are still in, each given once."""
        return Without(self._whole, self.removed.plus(numbers)) if len(numbers) else self

    @cached_property
    def totals(self) -> Numbers:
        return self._whole.totals - self.removed.totals

    def by_block(self, match: Match) -> Numbers:
        return self._whole.by_block(match) - self.removed.by_block(match)

    def members(self, block: int, match: Match) -> Numbers:
        numbers = self._whole.members(block, match)
        return np.delete(numbers, np.searchsorted(numbers, self.removed.members(block, match)))

    def holds(self, numbers: Numbers) -> NDArray[np.bool_]:
        return self._whole.holds(numbers) & ~self.removed.holds(numbers)
