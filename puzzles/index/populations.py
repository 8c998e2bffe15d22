"""Sets of a series's puzzles that can count themselves by group and by block."""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple, Protocol, Self

import numpy as np
from django.utils.functional import cached_property
from numpy.typing import NDArray

from puzzles.index.counts import Checkpoints, SparseCounts
from puzzles.index.kernels import BLOCK, Ids, Match, Numbers
from puzzles.index.tables import Table, field_of
from solver.census.groups import Grouper, Groups
from solver.core.profile import FIELD_BITS

LOOK_UP_COST = 16
"""About how many groups can be added up in the time that it takes to sort one into a table."""

Terms = list[tuple[int, Table]]
"""Tables to be added or taken away, each after its sign."""


class Population(Protocol):
    @property
    def index(self) -> "Index": ...

    @property
    def totals(self) -> Numbers:
        """How many members each group has."""

    @property
    def terms(self) -> Terms:
        """The same totals, in a form that needs no copy of a census's."""
        return [(1, self.index.table.with_totals(self.totals))]

    def by_block(self, match: Match) -> Numbers:
        """How many wanted members each block has."""

    def before(self, block: int, match: Match) -> int:
        """How many wanted members come before a block."""
        return int(self.by_block(match)[:block].sum())

    def members(self, block: int, match: Match) -> Numbers:
        """The wanted members of one block, ascending."""

    def holds(self, numbers: Numbers) -> NDArray[np.bool_]: ...


class Index:
    """Every puzzle of a series, in groups that agree in profile, difficulty and patterns."""

    def __init__(
        self,
        codes: Numbers,
        group_of: Ids,
        counts: SparseCounts | None = None,
        difficulties: NDArray[np.uint8] | None = None,
        patterns: Numbers | None = None,
        checkpoints: Checkpoints | None = None,
        numbers: Numbers | None = None,
    ) -> None:
        """`group_of` is each number's group, and the next arrays have an item for each group.

        Where the series has gaps, `numbers` lists those that have a puzzle.
        """
        self.codes = codes
        self.groups = Groups(
            codes,
            np.zeros(len(codes), np.uint8) if difficulties is None else difficulties,
            np.zeros(len(codes), np.int64) if patterns is None else patterns,
        )
        self.group_of = group_of
        self.blocks = -(-len(group_of) // BLOCK)
        self._numbers = numbers
        self.total = len(group_of if numbers is None else numbers)
        self.counts = counts or SparseCounts.of(self._groups_held_in, len(codes), self.blocks)
        self.checkpoints = checkpoints

    @classmethod
    def of(cls, code_of_each: Numbers) -> Self:
        """Puzzles of which only the profiles are known."""
        codes, group_of = np.unique(code_of_each, return_inverse=True)
        return cls(codes, group_of.astype(np.uint32))

    def plus(self, rows: Numbers) -> "Index":
        """With more puzzles at its end, each given as its number, code, difficulty and patterns."""
        grouper = Grouper()
        known = grouper.label(np.column_stack(self.groups))
        numbers = np.concatenate([self.numbers_at(np.arange(self.total)), rows[:, 0]])
        labels = np.zeros(numbers.max(initial=0), np.int64)
        labels[: len(self)] = known[self.group_of]
        labels[rows[:, 0] - 1] = grouper.label(rows[:, 1:].copy())
        (codes, difficulties, patterns), places = grouper.groups()
        held = numbers if len(numbers) < len(labels) else None
        return Index(codes, places[labels], None, difficulties, patterns, numbers=held)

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
        """Each group's difficulty, its patterns, or a field of its profile. It is made anew each
        time, so that no process keeps a copy of a mapped census."""
        if name in FIELD_BITS:
            return field_of(self.codes, name)
        own = self.groups.difficulties if name == "difficulty" else getattr(self.groups, name)
        return np.array(own, np.int64)

    @property
    def totals(self) -> Numbers:
        return self.counts.totals

    @cached_property
    def table(self) -> Table:
        return Table(self.groups, self.totals)

    @property
    def terms(self) -> Terms:
        return [(1, self.table)]

    def before(self, block: int, match: Match) -> int:
        if self.checkpoints is None:
            return int(self.by_block(match)[:block].sum())
        return self.checkpoints.before(block, match, self.group_of)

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
        if both._is_long:
            both.totals = self.totals + more.totals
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

    @property
    def _is_long(self) -> bool:
        """Whether it is quicker to go through the groups than through the numbers."""
        return len(self) * LOOK_UP_COST > len(self.index.codes)

    @cached_property
    def terms(self) -> Terms:
        if not len(self):
            return []
        if self._is_long:
            return [(1, self.index.table.with_totals(self.totals))]
        places, totals = np.unique(self._groups, return_counts=True)
        return [(1, Table(Groups._make(column[places] for column in self.index.groups), totals))]

    def before(self, block: int, match: Match) -> int:
        return int(np.count_nonzero(match.take(self._groups[: self._edges[block]])))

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


def _negated(terms: Terms) -> Terms:
    return [(-sign, table) for sign, table in terms]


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

    @property
    def terms(self) -> Terms:
        return self._whole.terms + _negated(self._removed.terms)

    def before(self, block: int, match: Match) -> int:
        return self._whole.before(block, match) - self._removed.before(block, match)

    def by_block(self, match: Match) -> Numbers:
        return self._whole.by_block(match) - self._removed.by_block(match)

    def members(self, block: int, match: Match) -> Numbers:
        numbers = self._whole.members(block, match)
        return np.delete(numbers, np.searchsorted(numbers, self._removed.members(block, match)))

    def holds(self, numbers: Numbers) -> NDArray[np.bool_]:
        return self._whole.holds(numbers) & ~self._removed.holds(numbers)


class _Counted(NamedTuple):
    counts: SparseCounts
    table: Table


class Remaining:
    """What is left of a series as its puzzles are struck off.

    It holds only what is gone: the latest as a list, and the rest as counts and a bit a puzzle.
    It never changes, so one request can read it while another takes more out.
    """

    def __init__(self, index: Index) -> None:
        self.index = index
        self._gone = np.zeros(len(index) // 8 + 1, np.uint8)
        self._counted: _Counted | None = None
        self._latest = Listed(index, ())

    def without(self, numbers: Numbers) -> "Remaining":
        """What is left after some numbers of the series that are still in, each given once."""
        index, rest = self.index, copy(self)
        if len(self._latest) + len(numbers) <= BLOCK:
            rest._latest = self._latest.plus(numbers)
            return rest
        rest._gone, rest._latest = self._gone.copy(), Listed(index, ())
        for struck in (self._latest.numbers, numbers):
            np.bitwise_or.at(rest._gone, struck >> 3, (1 << (struck & 7)).astype(np.uint8))
        counts = SparseCounts.of(rest._gone_from, len(index.codes), index.blocks)
        rest._counted = _Counted(counts, index.table.with_totals(counts.totals))
        return rest

    @property
    def totals(self) -> Numbers:
        """They are made anew each time, so that no process keeps a copy."""
        counted, latest = self._counted, self._latest
        return self.index.totals - latest.totals - (counted.counts.totals if counted else 0)

    @property
    def terms(self) -> Terms:
        counted, latest = self._counted, self._latest
        return (
            self.index.terms + _negated(latest.terms) + ([(-1, counted.table)] if counted else [])
        )

    def before(self, block: int, match: Match) -> int:
        counted, latest = self._counted, self._latest
        gone = int(counted.counts.by_block(match)[:block].sum()) if counted else 0
        return self.index.before(block, match) - latest.before(block, match) - gone

    def _gone_from(self, block: int) -> Ids:
        groups, first = self.index.groups_in(block), block * BLOCK // 8
        bits = np.unpackbits(self._gone[first : first + BLOCK // 8 + 1], bitorder="little")
        return groups[bits[1 : len(groups) + 1].view(np.bool_)]

    def by_block(self, match: Match) -> Numbers:
        counted, latest = self._counted, self._latest
        gone = latest.by_block(match) + (counted.counts.by_block(match) if counted else 0)
        return self.index.by_block(match) - gone

    def members(self, block: int, match: Match) -> Numbers:
        numbers = self.index.members(block, match)
        numbers = np.delete(numbers, np.searchsorted(numbers, self._latest.members(block, match)))
        return numbers[~self._is_gone(numbers)]

    def holds(self, numbers: Numbers) -> NDArray[np.bool_]:
        return self.index.holds(numbers) & ~self._is_gone(numbers) & ~self._latest.holds(numbers)

    def _is_gone(self, numbers: Numbers) -> NDArray[np.bool_]:
        return np.asarray(self._gone.take(numbers >> 3, mode="clip") >> (numbers & 7) & 1 == 1)
