"""Groups with how many puzzles each has, and the sums over them from which filters are counted."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from django.utils.functional import cached_property

from puzzles.index.kernels import (
    PIECE_BITS,
    Match,
    Numbers,
    add_by_run,
    add_by_tags,
    add_by_value,
    frozen,
    keep_tagged,
)
from solver.census.groups import Groups
from solver.core.profile import EFFORT_SHIFT, FIELD_BITS

SUMS_KEPT = 64
DIFFICULTIES = 256
PROFILE_FIELDS = FIELD_BITS | {"hardness": (EFFORT_SHIFT, 18)}
"""Hardness is the grade and the effort together."""


def field_of(codes: Numbers, name: str) -> Numbers:
    """One field of many profiles."""
    shift, bits = PROFILE_FIELDS[name]
    return codes >> shift & (1 << bits) - 1


class Details(NamedTuple):
    """What a filter asks beyond a profile."""

    difficulty: tuple[int, int] | None = None
    needed: int = 0
    banned: int = 0
    """The patterns that a group must have, and must not."""


class Table:
    """The 6x6 has a million groups but only ten thousand profiles. So filters look at profiles
    where they can, and a table remembers the latest sums for which it went through its groups."""

    def __init__(self, groups: Groups, totals: Numbers, runs: Numbers | None = None) -> None:
        self.groups, self._totals = groups, frozen(totals)
        self._runs = _runs_in(groups.codes) if runs is None else runs
        self._lengths = np.diff(self._runs)
        self._tagged: tuple[object, Match] | None = None
        self._sums: dict[object, Numbers] = {}

    def with_totals(self, totals: Numbers) -> "Table":
        return Table(self.groups, totals, self._runs)

    @cached_property
    def profiles(self) -> Numbers:
        """The code of each run of groups that share a profile."""
        return self.groups.codes[self._runs[:-1]]

    @cached_property
    def fields(self) -> dict[str, Numbers]:
        """Each field of every profile, by name."""
        return {name: frozen(field_of(self.profiles, name)) for name in PROFILE_FIELDS}

    def match(self, profiles: Match, details: Details) -> Match:
        """The groups that have a wanted profile, and the details."""
        match: Match = profiles.repeat(self._lengths)
        if details.difficulty:
            low, high = details.difficulty
            match &= self.groups.difficulties >= low
            match &= self.groups.difficulties <= high
        if details.needed or details.banned:
            match &= self._with_patterns(details.needed, details.banned)
        return match

    def _with_patterns(self, needed: int, banned: int) -> Match:
        """The last answer is kept, since one page asks several times."""
        tagged = self._tagged
        if tagged is None or tagged[0] != (needed, banned):
            tagged = (needed, banned), np.ones(len(self._totals), np.bool_)
            keep_tagged(frozen(self.groups.patterns), needed, banned, tagged[1])
            self._tagged = tagged
        return tagged[1]

    def by_profile(self, details: Details) -> Numbers:
        """How many puzzles of each profile have the details."""

        def add(sums: Numbers) -> None:
            match = self.match(np.ones(len(sums), np.bool_), details)
            add_by_run(self._runs, self._totals, frozen(match), sums)

        return self._summed(details, (len(self.profiles),), add)

    def by_difficulty(self, profiles: Match, details: Details) -> Numbers:
        """How many puzzles have each difficulty, if all else about them is wanted."""
        rest = details._replace(difficulty=None)

        def add(sums: Numbers) -> None:
            match = frozen(self.match(profiles, rest))
            add_by_value(frozen(self.groups.difficulties), self._totals, match, sums)

        return self._summed((profiles.tobytes(), rest), (DIFFICULTIES,), add)

    def by_patterns(self, profiles: Match, details: Details, pieces: int) -> Numbers:
        """The sums of `add_by_tags` for the patterns, if all else about a puzzle is wanted."""

        def add(sums: Numbers) -> None:
            match = frozen(self.match(profiles, details._replace(needed=0, banned=0)))
            masks = frozen(self.groups.patterns)
            add_by_tags(masks, self._totals, match, details.needed, details.banned, sums)

        return self._summed(
            (profiles.tobytes(), details, pieces), (pieces, 3, 1 << PIECE_BITS), add
        )

    def _summed(
        self, key: object, shape: tuple[int, ...], add: Callable[[Numbers], None]
    ) -> Numbers:
        if (sums := self._sums.get(key)) is None:
            add(sums := np.zeros(shape, np.int64))
            # A new dictionary each time, since other threads may be reading the old one.
            self._sums = dict([*self._sums.items(), (key, sums)][-SUMS_KEPT:])
        return frozen(sums)


def _runs_in(codes: Numbers) -> Numbers:
    """Where each run of equal codes begins, and then where the last one ends."""
    is_first = np.ones(len(codes) + 1, np.bool_)
    is_first[1:-1] = codes[1:] != codes[:-1]
    return frozen(np.flatnonzero(is_first))
