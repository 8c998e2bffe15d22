"""The lines of an export, by a plain path for any puzzle and a bulk path for a census."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzles.catalogue import Entry, Shelf
from puzzles.export.dialects import Dialect
from puzzles.export.fields import TEXT_KEYS, entry_fields, profile_fields
from puzzles.index.populations import Numbers
from puzzles.index.selection import Selection
from puzzles.models import Curation
from puzzles.stores import CensusStore
from solver.profile import Profile
from solver.survey import Progress
from solver.vetting import measured

BULK_BATCH = 8192
PLAIN_BATCH = 100


class Export:
    def __init__(self, shelf: Shelf, dialect: Dialect, *, certificates: bool = False) -> None:
        self._shelf = shelf
        self._series = series = shelf.series
        self._dialect = dialect
        self._certificates = certificates
        self._tail_columns = [*profile_fields(series, Profile.from_code(0)), *TEXT_KEYS]
        self.columns = ["series", "number", "kind", "width", "height", *series.game.lists]
        self.columns += self._tail_columns + (["certificate"] if certificates else [])
        # Columns that were added since the first release come last.
        self.columns += measured(series.game, 0, 0)

    def texts(
        self, selection: Selection, progress: Progress, limit: int | None = None
    ) -> Iterator[str]:
        """The whole file, a batch of lines at a time."""
        yield self._dialect.header(self.columns)
        store = self._shelf.store
        if (
            isinstance(store, CensusStore)
            and self._series.game.bulk_lists
            and not self._certificates
        ):
            tails = self._tails()
            for numbers in _batches(selection, BULK_BATCH, progress, limit):
                yield self._bulk(store, tails, numbers)
        else:
            for numbers in _batches(selection, PLAIN_BATCH, progress, limit):
                yield "".join(map(self.line, self._shelf.entries(numbers.tolist())))

    def line(self, entry: Entry) -> str:
        """One puzzle's line.

        Nothing for a hidden puzzle: a long export outlasts the selection that it began with.
        """
        if entry.hidden:
            return ""
        record = entry_fields(entry, entry.game.spoiled(entry.puzzle))
        if self._certificates:
            record["certificate"] = entry.certificate()
        return self._dialect.line(record, self.columns)

    def _tails(self) -> list[NDArray[Any]]:
        """The end of a line for each group, in three pieces: for its profile, its difficulty and
        its patterns. Each distinct piece is written once."""
        dialect, series, groups = self._dialect, self._series, self._shelf.index.groups

        def profile(code: int) -> str:
            return dialect.fields(
                profile_fields(series, Profile.from_code(code)), self._tail_columns
            )

        def difficulty(value: int) -> str:
            return "," + dialect.fields({"difficulty": value}, ["difficulty"])

        def patterns(mask: int) -> str:
            text = dialect.fields(measured(series.game, 0, mask), ["patterns"])
            return (f",{text}" if series.game.patterns else "") + dialect.line_ends[1]

        return [
            _written(groups.codes, profile),
            _written(groups.difficulties, difficulty),
            _written(groups.patterns, patterns),
        ]

    def _bulk(self, store: CensusStore, tails: list[NDArray[Any]], numbers: Numbers) -> str:
        """Fill a table with pieces of text, a row a puzzle, and join it all at once."""
        groups = store.index.profile_of[numbers - 1]
        columns = [
            *self._heads(numbers),
            *self._lists(store, numbers),
            *(tail[groups] for tail in tails),
        ]
        pieces = np.empty((len(numbers), len(columns)), object)
        for place, column in enumerate(columns):
            pieces[:, place] = column
        for entry in self._curated(numbers):
            row = pieces[np.searchsorted(numbers, entry.number)]
            row[0], row[1:] = self.line(entry), ""
        return "".join(pieces.ravel().tolist())

    def _heads(self, numbers: Numbers) -> list[str | list[str]]:
        dialect, series = self._dialect, self._series
        address = dialect.fields({"series": series.slug}, ["series"])
        shape = {"kind": series.kind, **series.form.size._asdict()}
        return [
            f"{dialect.line_ends[0]}{address},{dialect.label('number')}",
            list(map(str, numbers.tolist())),
            f",{dialect.fields(shape, list(shape))},",
        ]

    def _lists(self, store: CensusStore, numbers: Numbers) -> Iterator[NDArray[Any]]:
        """A column for each item of each list, with the punctuation around it."""
        dialect, game = self._dialect, self._series.game
        opening, closing = dialect.list_ends
        assert game.bulk_lists, "only such a game takes the bulk path"
        lists = game.bulk_lists(self._series.form.size, store.keys(numbers))
        for key, (words, picks) in zip(game.lists, lists, strict=True):
            items = [dialect.item(word) for word in words]
            for place, picked in enumerate(picks.T, 1):
                before = dialect.label(key) + opening if place == 1 else ""
                after = closing if place == picks.shape[1] else ""
                yield np.array([f"{before}{item}{after}," for item in items], object)[picked]

    def _curated(self, numbers: Numbers) -> Iterator[Entry]:
        span = int(numbers[0]), int(numbers[-1])
        near = Curation.objects.filter(series=self._series, number__range=span)
        curated = np.intersect1d(numbers, list(near.values_list("number", flat=True)))
        for first in range(0, len(curated), PLAIN_BATCH):
            yield from self._shelf.entries(curated[first : first + PLAIN_BATCH].tolist())


def _written(values: NDArray[Any], write: Callable[[int], str]) -> NDArray[Any]:
    distinct, places = np.unique(values, return_inverse=True)
    return np.array(list(map(write, distinct.tolist())), object)[places]


def _batches(
    selection: Selection, length: int, progress: Progress, limit: int | None
) -> Iterator[Numbers]:
    """The selection's numbers in its order. Those of one batch ascend."""
    done, total = 0, len(selection) if limit is None else min(limit, len(selection))
    for run in _joined(selection.runs(), length):
        for first in range(0, len(run), length):
            if done == total:
                return
            batch = run[first : first + min(length, total - done)]
            yield batch
            done += len(batch)
            progress(done / total)


def _joined(runs: Iterator[Numbers], length: int) -> Iterator[Numbers]:
    """Short runs put together for as long as they ascend, since each batch has a fixed cost."""
    held = np.empty(0, np.int64)
    for run in runs:
        if len(held) and (len(held) >= length or run[0] < held[-1]):
            yield held
            held = run
        else:
            held = np.concatenate([held, run])
    yield held
