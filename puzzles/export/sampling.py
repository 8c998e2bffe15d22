"""A seeded sample of puzzles, with an equal share for each grade or band of difficulty.

The seed gives each number a *ticket*, and each stratum keeps its lowest tickets. No library's
random stream is used, so a seed gives the same sample of a census everywhere.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Self

import numpy as np
from numpy.typing import NDArray

from puzzles.export.runs import Runs
from puzzles.index.kernels import Numbers
from puzzles.index.populations import Index
from solver.benchmark.report import BAND
from solver.core.difficulty import HARDEST
from solver.core.profile import GRADES

BALANCES = ("grade", "difficulty")
BUCKET_BITS = 16
TRIED_A_PUZZLE = 100
"""A small split keeps one family in ten, and `--distinct` one puzzle in eight."""
SPARE_PUZZLES = 20
MOST_TRIED = 1 << 18
"""Of each stratum, for a shortlist, which is held in memory."""

Tickets = NDArray[np.uint64]


@dataclass(frozen=True)
class Strata:
    """The parts of a series among which a sample is shared."""

    index: Index
    names: Sequence[str]
    of_group: Numbers
    """For each group of the index, its stratum's place in `names`."""

    @classmethod
    def of(cls, index: Index, balance: str | None) -> Self:
        if balance == "grade":
            return cls(
                index, list(GRADES), np.searchsorted([*GRADES.values()], index.field("grade"))
            )
        if balance == "difficulty":
            names = [f"{low}-{low + BAND - 1}" for low in range(1, HARDEST, BAND)]
            return cls(index, names, (index.groups.difficulties.astype(np.int64) - 1) // BAND)
        return cls(index, ["all"], np.zeros(len(index.codes), np.int64))

    def places(self, numbers: Numbers) -> Numbers:
        return self.of_group[self.index.group_of[numbers - 1]]

    def counts(self, numbers: Numbers) -> Numbers:
        return np.bincount(self.places(numbers), minlength=len(self.names))


class Sample:
    """Without a size, every stratum that has puzzles gives as many as the smallest has."""

    def __init__(self, candidates: Runs, strata: Strata, size: int | None, seed: int) -> None:
        self._strata, self._tickets = strata, partial(tickets_of, seed=seed)
        buckets = np.zeros((len(strata.names), 1 << BUCKET_BITS), np.int64)
        for run in candidates.runs():
            np.add.at(buckets, (strata.places(run), _bucket(self._tickets(run))), 1)
        counts = buckets.sum(axis=1).tolist()
        self._shares = np.array(shares(counts, size))
        self.shares = {
            name: int(share)
            for name, share, count in zip(strata.names, self._shares, counts, strict=True)
            if count
        }
        self._highest = self._highest_tickets(candidates, buckets)

    def __len__(self) -> int:
        return int(self._shares.sum())

    @property
    def is_even(self) -> bool:
        """False where a stratum had too few, and others made up for it."""
        return max(self.shares.values(), default=0) - min(self.shares.values(), default=0) <= 1

    def among(self, numbers: Numbers) -> Numbers:
        places = self._strata.places(numbers)
        is_low = self._tickets(numbers) <= self._highest[places]
        return numbers[is_low & (self._shares[places] > 0)]

    def _highest_tickets(self, candidates: Runs, buckets: Numbers) -> Tickets:
        """The last ticket that each stratum keeps. Only the bucket that has it need be sorted."""
        before = np.cumsum(buckets, axis=1) - buckets
        last_buckets = (before < self._shares[:, None]).sum(axis=1) - 1
        close: list[list[int]] = [[] for _ in buckets]
        for run in candidates.runs():
            places, tickets = self._strata.places(run), self._tickets(run)
            for at in np.flatnonzero(_bucket(tickets) == last_buckets[places]):
                close[places[at]].append(int(tickets[at]))
        highest = np.zeros(len(buckets), np.uint64)
        for place in np.flatnonzero(self._shares):
            wanted = self._shares[place] - before[place, last_buckets[place]]
            highest[place] = sorted(close[place])[wanted - 1]
        return highest


def tickets_of(numbers: Numbers, seed: int) -> Tickets:
    """SplitMix64, which is one to one, so that no two numbers tie."""
    offset = np.frombuffer(sha256(str(seed).encode()).digest(), ">u8")[0]
    mixed = numbers.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) + offset
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(mixed ^ mixed >> np.uint64(31))


def shortlist(
    selection: Runs, keep: Callable[[Numbers], Numbers], strata: Strata, size: int, seed: int
) -> Numbers | None:
    """A few of the numbers that `keep` keeps, which give the same sample as all of them would.

    They are those with each stratum's lowest tickets, so that `keep` is asked about no others.
    None if the sample needs too many, or rests on which stratum is the largest.
    """
    lengths = sum((strata.counts(run) for run in selection.runs()), np.zeros(len(strata.names)))
    tried = TRIED_A_PUZZLE * (size // max(1, int(np.count_nonzero(lengths))) + SPARE_PUZZLES)
    while tried <= min(MOST_TRIED, len(selection) // 8):
        is_whole = lengths <= tried
        highest = (tried / np.maximum(lengths, tried) * 2**32).astype(np.uint64)
        low = (
            run[tickets_of(run, seed) >> np.uint64(32) <= highest[strata.places(run)]]
            for run in selection.runs()
        )
        kept = keep(np.concatenate([*low]))
        counts = strata.counts(kept)
        given = np.array(shares(counts.tolist(), size))
        if (is_whole | (counts > given)).all():
            is_level = (given == given.max()) | (given == counts)
            return kept if is_level.all() or is_whole.all() else None
        tried *= 4
    return None


def shares(counts: Sequence[int], size: int | None) -> list[int]:
    """How many each stratum gives: as evenly as their counts allow."""
    if size is None:
        fewest = min(filter(None, counts), default=0)
        return [min(count, fewest) for count in counts]
    given = [0] * len(counts)
    for done, place in enumerate(sorted(range(len(counts)), key=counts.__getitem__)):
        given[place] = min(counts[place], (size - sum(given)) // (len(counts) - done))
    return given


def _bucket(tickets: Tickets) -> Numbers:
    return (tickets >> np.uint64(64 - BUCKET_BITS)).astype(np.int64)
