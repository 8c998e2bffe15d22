"""The lines of many census puzzles at once, put together from pieces that are written only once."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzles.catalogue import Entry, Shelf
from puzzles.export.dialects import Dialect
from puzzles.export.fields import profile_fields
from puzzles.formats.record_tables import TEXT_KEYS
from puzzles.index.kernels import Numbers
from puzzles.models import Curation
from puzzles.stores import CensusStore
from solver.census.bulk_export import BulkList
from solver.core.families import SPLITS, Families, families_of, splits_of
from solver.core.profile import Profile
from solver.generation.vetting import measured

CURATED_BATCH = 100

Column = str | list[str] | NDArray[Any]
"""One piece of text for each puzzle, or the same for all."""


class BulkWriter:
    """Writes just what `line` would for each puzzle, and leaves the curated ones to it."""

    def __init__(self, shelf: Shelf, dialect: Dialect, line: Callable[[Entry], str]) -> None:
        self._shelf, self._series, self._dialect, self._line = shelf, shelf.series, dialect, line
        self._by_group = self._group_pieces()

    @staticmethod
    def suits(shelf: Shelf) -> bool:
        game = shelf.series.game
        in_bulk = game.exporting.bulk_lists, game.exporting.least_copies, game.exporting.views
        return isinstance(shelf.store, CensusStore) and all(in_bulk)

    def lines(self, numbers: Numbers) -> str:
        """Fill a table with pieces of text, a row a puzzle, and join it all at once."""
        columns = list(self._columns(numbers))
        pieces = np.empty((len(numbers), len(columns)), object)
        for place, column in enumerate(columns):
            pieces[:, place] = column
        for place, entry in self._curated(numbers):
            pieces[place, 0], pieces[place, 1:] = self._line(entry), ""
        return "".join(pieces.ravel().tolist())

    def _columns(self, numbers: Numbers) -> Iterator[Column]:
        store, game, size = self._shelf.store, self._series.game, self._series.form.size
        lists, exporting = game.exporting.bulk_lists, game.exporting
        if not (
            isinstance(store, CensusStore) and lists and exporting.least_copies and exporting.views
        ):
            raise TypeError(f"{self._series} does not suit the bulk path")
        keys, groups = store.keys(numbers), store.index.group_of[numbers - 1]
        yield from self._head(numbers)
        for key, bulk in zip(game.exporting.lists, lists(size, keys), strict=True):
            yield from self._list(key, bulk, ",")
        yield from (pieces[groups] for pieces in self._by_group)
        yield from self._family(families_of(game, exporting.least_copies(size, keys).texts()))
        yield from self._list("view", exporting.views(size, keys), self._dialect.line_ends[1])

    def _head(self, numbers: Numbers) -> list[Column]:
        dialect, series = self._dialect, self._series
        shape = {"kind": series.kind, **series.form.size._asdict()}
        return [
            dialect.line_ends[0] + self._field("series", series.slug) + dialect.label("number"),
            list(map(str, numbers.tolist())),
            f",{dialect.fields(shape, list(shape))},",
        ]

    def _list(self, key: str, bulk: BulkList, ending: str) -> Iterator[Column]:
        """A column for each item, with the punctuation around it."""
        dialect, (words, picks) = self._dialect, bulk
        opening, closing = dialect.list_ends
        items = [dialect.item(word) for word in words]
        for place, picked in enumerate(picks.T, 1):
            before = dialect.label(key) + opening if place == 1 else ""
            after = closing + ending if place == picks.shape[1] else ","
            yield np.array([f"{before}{item}{after}" for item in items], object)[picked]

    def _family(self, families: Families) -> list[Column]:
        before, after = self._field("family", "%").split("%")
        splits = np.array([after + self._field("split", split) for split in SPLITS], object)
        digits = families.astype(">u8").tobytes().hex(" ", 8).split()
        return [before, self._dialect.families(digits), splits[splits_of(families)]]

    def _group_pieces(self) -> list[NDArray[Any]]:
        """For each group, the text of its profile, of its difficulty and of its patterns."""
        series, groups = self._series, self._shelf.index.groups

        def profile(code: int) -> str:
            fields = profile_fields(series, Profile.from_code(code))
            return self._dialect.fields(fields, [*fields, *TEXT_KEYS]) + ","

        def patterns(mask: int) -> str:
            return self._field("patterns", measured(series.game, 0, mask)["patterns"])

        return [
            _written(groups.codes, profile),
            _written(groups.difficulties, lambda value: self._field("difficulty", value)),
            *([_written(groups.patterns, patterns)] if series.game.patterns else []),
        ]

    def _field(self, key: str, value: object) -> str:
        return self._dialect.fields({key: value}, [key]) + ","

    def _curated(self, numbers: Numbers) -> Iterator[tuple[int, Entry]]:
        span = int(numbers.min()), int(numbers.max())
        near = Curation.objects.filter(series=self._series, number__range=span)
        places = np.flatnonzero(np.isin(numbers, list(near.values_list("number", flat=True))))
        for first in range(0, len(places), CURATED_BATCH):
            part = places[first : first + CURATED_BATCH]
            yield from zip(part.tolist(), self._shelf.entries(numbers[part].tolist()), strict=True)


def _written(values: NDArray[Any], write: Callable[[int], str]) -> NDArray[Any]:
    distinct, places = np.unique(values, return_inverse=True)
    return np.array(list(map(write, distinct.tolist())), object)[places]
