"""The two places where puzzles are kept: a census's arrays, and rows."""

import hashlib
import json
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol
from uuid import UUID

import numpy as np
from django.db.models import QuerySet

from puzzles.index.files import CensusFiles, Stamp
from puzzles.index.populations import Index, Numbers
from puzzles.models import Puzzle, Series
from puzzles.prepared import prepared
from solver.certification import Record
from solver.game import AnyPuzzle
from solver.permutation import Keys, shuffled, unshuffled


class Store(Protocol):
    index: Index

    def puzzles(self, numbers: Sequence[int]) -> list[tuple[Any, Record]]:
        """Each puzzle, with the keys that tell how it was made."""

    def number_of(self, puzzle: AnyPuzzle) -> int | None:
        """The number of a normalised puzzle, if it is here."""


def store_of(series: Series) -> Store:
    return CensusStore(series) if series.is_census else RowStore(series)


def fingerprint(puzzle: AnyPuzzle) -> str:
    return hashlib.sha256(json.dumps(puzzle.record(), sort_keys=True).encode()).hexdigest()[:32]


_maps: dict[tuple[CensusFiles, Path], tuple[Stamp, tuple[Keys, Index]]] = {}


def _mapped(files: CensusFiles) -> tuple[Keys, Index]:
    """Mapped again if the files have changed: reading past a file's end would kill the process."""
    key = files, files.folder
    stamp, known = files.stamp(), _maps.get(key)
    if not (stamp and known and known[0] == stamp):
        known = _maps[key] = stamp, files.open()
    return known[1]


def mapped_censuses() -> list[CensusFiles]:
    """Those that this process has used."""
    return [files for files, _ in list(_maps)]


class CensusStore:
    def __init__(self, series: Series) -> None:
        self._game, self._size = series.game, series.form.size
        self._order, self.index = _mapped(CensusFiles(self._game, self._size))

    def keys(self, numbers: Sequence[int] | Numbers) -> Keys:
        return unshuffled(self._order[np.asarray(numbers, np.int64) - 1])

    def puzzles(self, numbers: Sequence[int]) -> list[tuple[Any, Record]]:
        return [(self._game.puzzle_of(self._size, key), {}) for key in self.keys(numbers).tolist()]

    def number_of(self, puzzle: AnyPuzzle) -> int | None:
        wanted = shuffled(np.array([self._game.key_of(puzzle)], np.uint32))[0]
        place = int(np.searchsorted(self._order, wanted))
        return place + 1 if place < len(self._order) and self._order[place] == wanted else None


class _GrowingIndex:
    """Rows never change and their numbers have no gaps, so only new ones need be read."""

    def __init__(self) -> None:
        self._index = Index.of(np.empty(0, np.int64))
        self._lock = threading.Lock()

    def of(self, series: Series) -> Index:
        with self._lock:
            known = self._index
            if len(known) < series.count:
                rows = Puzzle.objects.filter(series=series, number__gt=len(known))
                codes = rows.order_by("number").values_list("code", flat=True).iterator()
                new = np.fromiter(codes, np.int64)
                self._index = Index.of(np.concatenate([known.codes[known.profile_of], new]))
            return self._index


@lru_cache(maxsize=256)
def _growing_index(identity: UUID) -> _GrowingIndex:
    return _GrowingIndex()


@prepared
def _records(series_id: int, numbers: list[int]) -> QuerySet[Puzzle, tuple[int, Any]]:
    rows = Puzzle.objects.filter(series=series_id, number__in=numbers)
    return rows.values_list("number", "record")


class RowStore:
    def __init__(self, series: Series) -> None:
        self._game, self._series_id = series.game, series.pk
        self.index = _growing_index(series.identity).of(series)

    def puzzles(self, numbers: Sequence[int]) -> list[tuple[Any, Record]]:
        found = dict(_records(self._series_id, list(numbers)))
        records = (found[number] for number in numbers)
        return [
            (self._game.read(record), {"method": record["method"]} if "method" in record else {})
            for record in records
        ]

    def number_of(self, puzzle: AnyPuzzle) -> int | None:
        rows = Puzzle.objects.filter(series=self._series_id, fingerprint=fingerprint(puzzle))
        return rows.values_list("number", flat=True).first()
