"""Narrowing a selection to one split, to one puzzle a family, or to a seeded sample.

Whatever grows with the selection is kept in temporary files, so that memory stays flat.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from puzzles.catalogue import Shelf
from puzzles.export.runs import batches
from puzzles.export.sampling import Sample, Strata, shortlist
from puzzles.index.kernels import Numbers
from puzzles.index.selection import Selection
from puzzles.stores import CensusStore
from solver.census.survey import Progress
from solver.core.families import SPLITS, Families, families_of, family_of, splits_of
from solver.core.symmetry import LeastCopies

BATCH = 8192
ROW_BATCH = 500
SIFTED_AT_ONCE = 1 << 19
"""The most puzzles that are compared, at one time, with all the families before them."""
PIECE = 1 << 16
"""How many values are read from a temporary file at a time."""


@dataclass(frozen=True, kw_only=True)
class Choice:
    """What to keep of a selection. The fields apply in this order."""

    distinct: bool = False
    split: str | None = None
    balanced: str | None = None
    """One of `sampling.BALANCES`."""
    seed: int | None = None
    limit: int | None = None

    @property
    def is_sample(self) -> bool:
        return self.balanced is not None or self.seed is not None

    @property
    def narrows(self) -> bool:
        """Whether it asks for more than the first so many."""
        return self.distinct or self.split is not None or self.is_sample


class Chosen:
    """The numbers that a choice keeps, in the order of their selection."""

    def __init__(self, candidates: "_Spool", sample: Sample | None) -> None:
        self._candidates = candidates
        self.sample = sample

    def __len__(self) -> int:
        return len(self._candidates if self.sample is None else self.sample)

    def runs(self) -> Iterator[Numbers]:
        runs = self._candidates.runs()
        return runs if self.sample is None else map(self.sample.among, runs)


@contextmanager
def chosen(
    shelf: Shelf, selection: Selection, choice: Choice, progress: Progress
) -> Iterator[Chosen]:
    strata = Strata.of(shelf.index, choice.balanced)
    runs = _shortlisted(shelf, selection, choice, strata)
    if runs is None:
        runs = batches(selection, BATCH, progress)
        if choice.distinct:
            runs = _first_of_each_family(shelf, runs)
        runs = (_in_split(shelf, choice, run) for run in runs)
    most = None if choice.is_sample else choice.limit
    with TemporaryFile() as file:
        candidates = _Spool(file, np.uint32)
        for run in runs:
            candidates.add(run if most is None else run[: most - len(candidates)])
            if len(candidates) == most:
                break
        progress(1)
        sample = None
        if choice.is_sample:
            sample = Sample(candidates, strata, choice.limit, choice.seed or 0)
        yield Chosen(candidates, sample)


def _shortlisted(
    shelf: Shelf, selection: Selection, choice: Choice, strata: Strata
) -> Iterable[Numbers] | None:
    """The candidates of a small sample of a census, where these can be told one by one."""
    store, families = shelf.store, shelf.series.game.exporting.families
    if not (choice.is_sample and choice.limit and isinstance(store, CensusStore)):
        return None
    if choice.distinct and not families:
        return None

    def keep(numbers: Numbers) -> Numbers:
        if choice.distinct and families:
            relatives = store.numbers(families(shelf.series.form.size, store.keys(numbers)))
            numbers = numbers[selection.first_in_rows(relatives) == numbers]
        return _in_split(shelf, choice, numbers)

    found = shortlist(selection, keep, strata, choice.limit, choice.seed or 0)
    return None if found is None else [found]


def _in_split(shelf: Shelf, choice: Choice, numbers: Numbers) -> Numbers:
    if not (choice.split and len(numbers)):
        return numbers
    return numbers.compress(splits_of(_families(shelf, numbers)) == SPLITS.index(choice.split))


class _Spool:
    """A list of integers in a file."""

    def __init__(self, file: IO[bytes], kind: type[np.integer[Any]]) -> None:
        self._file, self._kind, self._length = file, np.dtype(kind), 0

    def __len__(self) -> int:
        return self._length

    def add(self, values: NDArray[Any]) -> None:
        self._file.seek(self._length * self._kind.itemsize)
        self._file.write(values.astype(self._kind).tobytes())
        self._length += len(values)

    def runs(self) -> Iterator[Numbers]:
        for first in range(0, self._length, PIECE):
            self._file.seek(first * self._kind.itemsize)
            data = self._file.read(PIECE * self._kind.itemsize)
            yield np.frombuffer(data, self._kind).astype(np.int64)


def _first_of_each_family(shelf: Shelf, runs: Iterable[Numbers]) -> Iterator[Numbers]:
    with TemporaryFile() as file:
        seen = _Spool(file, np.int64)
        for numbers, marks in _gathered((run, _family_marks(shelf, run)) for run in runs):
            distinct, firsts = np.unique(marks, return_index=True)
            is_new = np.ones(len(distinct), np.bool_)
            for earlier in seen.runs():
                places = np.searchsorted(distinct, earlier) % len(distinct)
                is_new[places[distinct[places] == earlier]] = False
            seen.add(distinct[is_new])
            kept = numbers[np.sort(firsts[is_new])]
            yield from np.split(kept, range(BATCH, len(kept), BATCH))


def _gathered(pairs: Iterable[tuple[Numbers, Numbers]]) -> Iterator[Iterator[Numbers]]:
    """Pairs of short arrays, joined into ever longer ones, so that a small export ends soon."""
    held, length, enough = [], 0, BATCH
    for pair in pairs:
        held.append(pair)
        length += len(pair[0])
        if length >= min(enough, SIFTED_AT_ONCE):
            yield map(np.concatenate, zip(*held, strict=True))
            held, length, enough = [], 0, 2 * length
    if held:
        yield map(np.concatenate, zip(*held, strict=True))


def _family_marks(shelf: Shelf, numbers: Numbers) -> Numbers:
    """Equal within a family and nowhere else. A census has these without hashing anything."""
    copies = _least_copies(shelf, numbers)
    return (copies.codes if copies else _families(shelf, numbers)).view(np.int64)


def _families(shelf: Shelf, numbers: Numbers) -> Families:
    game = shelf.series.game
    if copies := _least_copies(shelf, numbers):
        return families_of(game, copies.texts())
    parts = np.split(numbers, range(ROW_BATCH, len(numbers), ROW_BATCH))
    puzzles = (puzzle for part in parts for puzzle, _ in shelf.store.puzzles(part.tolist()))
    return np.array([family_of(game, puzzle) for puzzle in puzzles], np.uint64)


def _least_copies(shelf: Shelf, numbers: Numbers) -> LeastCopies | None:
    in_bulk = shelf.series.game.exporting.least_copies
    if in_bulk and isinstance(shelf.store, CensusStore):
        return in_bulk(shelf.series.form.size, shelf.store.keys(numbers))
    return None
