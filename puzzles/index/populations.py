"""Sets of a series's puzzles that can count themselves by profile and by block."""

from collections.abc import Iterable
from functools import cached_property
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from puzzles.index.kernels import BLOCK, Counts, Ids, Match, count_blocks, sum_matching
from solver.profile import FIELD_BITS

Numbers = NDArray[np.int64]


class Population(Protocol):
    @property
    def index(self) -> "Index": ...

    @property
    def totals(self) -> Numbers:
        """How many members have each profile."""

    def by_block(self, match: Match) -> Numbers:
        """How many wanted members each block has."""

    def members(self, block: int, match: Match) -> Numbers:
        """The wanted members of one block, ascending."""

    def holds(self, numbers: Numbers) -> NDArray[np.bool_]: ...


class Index:
    """Every puzzle of a series."""

    def __init__(self, codes: Numbers, profile_of: Ids, counts: Counts | None = None) -> None:
        self.codes = codes
        self.profile_of = profile_of
        self.blocks = -(-len(profile_of) // BLOCK)
        if counts is None:
            counts = np.zeros((len(codes), self.blocks), np.int32)
            count_blocks(profile_of, counts)
        self.counts = counts

    @classmethod
    def of(cls, code_of_each: Numbers) -> Self:
        codes, profile_of = np.unique(code_of_each, return_inverse=True)
        return cls(codes, profile_of.astype(np.uint32))

    def __len__(self) -> int:
        return len(self.profile_of)

    @property
    def index(self) -> Self:
        return self

    @cached_property
    def fields(self) -> dict[str, Numbers]:
        """Each field of every profile, by name."""
        return {
            name: self.codes >> shift & (1 << bits) - 1
            for name, (shift, bits) in FIELD_BITS.items()
        }

    @cached_property
    def totals(self) -> Numbers:
        return np.asarray(self.counts.sum(axis=1, dtype=np.int64))

    def by_block(self, match: Match) -> Numbers:
        if match.all():
            return np.diff(np.minimum(np.arange(self.blocks + 1) * BLOCK, len(self)))
        return sum_matching(self.counts, match).astype(np.int64)

    def members(self, block: int, match: Match) -> Numbers:
        first = block * BLOCK
        return np.flatnonzero(match.take(self.profile_of[first : first + BLOCK])) + first + 1

    def holds(self, numbers: Numbers) -> NDArray[np.bool_]:
        return (numbers >= 1) & (numbers <= len(self))


class Listed:
    """Puzzles given by number, such as those that one player has solved."""

    def __init__(self, index: Index, numbers: Iterable[int] | Numbers) -> None:
        """No number may be given twice."""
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
        both._profiles = np.insert(self._profiles, places, more._profiles)
        both.totals = self.totals + more.totals
        return both

    @cached_property
    def _profiles(self) -> Numbers:
        return self.index.profile_of.take(self.numbers - 1).astype(np.int64)

    @cached_property
    def _edges(self) -> Numbers:
        """Where each block begins in `numbers`."""
        return np.searchsorted(self.numbers, np.arange(self.index.blocks + 1) * BLOCK + 1)

    @cached_property
    def totals(self) -> Numbers:
        return np.bincount(self._profiles, minlength=len(self.index.codes))

    def by_block(self, match: Match) -> Numbers:
        wanted = np.flatnonzero(match.take(self._profiles))
        return np.diff(np.searchsorted(wanted, self._edges))

    def members(self, block: int, match: Match) -> Numbers:
        part = slice(self._edges[block], self._edges[block + 1])
        return self.numbers[part][match.take(self._profiles[part])]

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
        self._removed = listed if held.all() else Listed(self.index, listed.numbers[held])

    @cached_property
    def totals(self) -> Numbers:
        return self._whole.totals - self._removed.totals

    def by_block(self, match: Match) -> Numbers:
        return self._whole.by_block(match) - self._removed.by_block(match)

    def members(self, block: int, match: Match) -> Numbers:
        numbers = self._whole.members(block, match)
        return np.delete(numbers, np.searchsorted(numbers, self._removed.members(block, match)))

    def holds(self, numbers: Numbers) -> NDArray[np.bool_]:
        return self._whole.holds(numbers) & ~self._removed.holds(numbers)


class Remaining:
    """A series that is being struck off. A query costs the same however much of it is gone."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.totals = index.totals.copy()
        self._counts = np.array(index.counts)
        self._gone = np.zeros(len(index) // 8 + 1, np.uint8)

    def strike(self, numbers: Numbers) -> None:
        """Take out numbers of the series that are still in, each given once."""
        profiles = self.index.profile_of.take(numbers - 1).astype(np.int64)
        cells = profiles * self.index.blocks + (numbers - 1) // BLOCK
        np.bitwise_or.at(self._gone, numbers >> 3, (1 << (numbers & 7)).astype(np.uint8))
        np.subtract.at(self._counts.reshape(-1), cells, np.int32(1))
        np.subtract.at(self.totals, profiles, 1)

    def by_block(self, match: Match) -> Numbers:
        return sum_matching(self._counts, match).astype(np.int64)

    def members(self, block: int, match: Match) -> Numbers:
        numbers = self.index.members(block, match)
        return numbers[self.holds(numbers)]

    def holds(self, numbers: Numbers) -> NDArray[np.bool_]:
        gone = self._gone.take(numbers >> 3, mode="clip") >> (numbers & 7) & 1
        return np.asarray(self.index.holds(numbers) & (gone == 0))
