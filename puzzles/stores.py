"""The two places where puzzles are kept: a census's arrays, and rows."""

import hashlib
import json
import os
import threading
import weakref
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any
from uuid import UUID

import numpy as np

from puzzles.index.files import CensusFiles, IndexMissing, stamp_of
from puzzles.index.kernels import Numbers
from puzzles.index.populations import Index
from puzzles.models import Puzzle, Series
from solver.census.key_order import KeyOrder
from solver.census.permutation import Keys
from solver.core.certification import Record
from solver.game import AnyPuzzle


def fingerprint(puzzle: AnyPuzzle) -> str:
    return hashlib.sha256(json.dumps(puzzle.record(), sort_keys=True).encode()).hexdigest()[:32]


class _Mapping:
    """A census's arrays, and their files, held open to tell whether they are still whole."""

    def __init__(self, files: CensusFiles) -> None:
        self.arrays = files.open()
        self._descriptors = [os.open(path, os.O_RDONLY) for path in files.paths()]
        for descriptor in self._descriptors:
            weakref.finalize(self, os.close, descriptor)
        self.stamp = stamp_of(map(os.fstat, self._descriptors))

    @property
    def is_intact(self) -> bool:
        """Reading past the end of a file that was cut short would kill the process."""
        return self.stamp == stamp_of(map(os.fstat, self._descriptors))


_maps: dict[tuple[CensusFiles, Path], _Mapping] = {}
_maps_lock = threading.Lock()


def _mapped(files: CensusFiles) -> tuple[KeyOrder, Index]:
    """Mapped again if the files have changed. Deleted ones serve until there are new ones."""
    key = files, files.folder
    with _maps_lock:
        known = _maps.get(key)
        if not known or known.stamp != files.stamp():
            try:
                known = _maps[key] = _Mapping(files)
            except IndexMissing:
                if not known or not known.is_intact:
                    raise
    return known.arrays


class CensusStore:
    def __init__(self, series: Series) -> None:
        self._game, self._size = series.game, series.form.size
        self._order, self.index = _mapped(CensusFiles(self._game, self._size))

    def keys(self, numbers: Sequence[int] | Numbers) -> Keys:
        return self._order.keys_at(np.asarray(numbers, np.int64) - 1)

    def numbers(self, keys: Keys) -> Numbers:
        return self._order.places_of(keys) + 1

    def puzzles(self, numbers: Sequence[int]) -> list[tuple[Any, Record]]:
        """Each puzzle, with the keys that tell how it was made."""
        return [
            (self._game.surveyor.puzzle_of(self._size, key), {})
            for key in self.keys(numbers).tolist()
        ]

    def number_of(self, puzzle: AnyPuzzle) -> int | None:
        """The number of a normalised puzzle, if it is here."""
        place = self._order.place_of(self._game.surveyor.key_of(puzzle))
        return None if place is None else place + 1


class _GrowingIndex:
    """A process's index of a series of rows.

    Rows never change and their numbers only rise, so only new ones need be read.
    """

    def __init__(self) -> None:
        self._index = Index.of(np.empty(0, np.int64))
        self._lock = threading.Lock()

    def of(self, series: Series) -> Index:
        with self._lock:
            known = self._index
            if known.total < series.count:
                rows = Puzzle.objects.filter(series=series, number__gt=len(known))
                new = rows.order_by("number").values_list(
                    "number", "code", "difficulty", "patterns"
                )
                self._index = known.plus(np.fromiter(new.iterator(), np.dtype((np.int64, 4))))
            return self._index


@lru_cache(maxsize=256)
def _growing_index(identity: UUID) -> _GrowingIndex:
    return _GrowingIndex()


class RowStore:
    def __init__(self, series: Series) -> None:
        self._game, self._series_id = series.game, series.pk
        self.index = _growing_index(series.identity).of(series)

    def puzzles(self, numbers: Sequence[int]) -> list[tuple[Any, Record]]:
        rows = Puzzle.objects.filter(series=self._series_id, number__in=numbers)
        found = dict(rows.values_list("number", "record"))
        records = (found[number] for number in numbers)
        return [
            (self._game.read(record), {"method": record["method"]} if "method" in record else {})
            for record in records
        ]

    def number_of(self, puzzle: AnyPuzzle) -> int | None:
        rows = Puzzle.objects.filter(series=self._series_id, fingerprint=fingerprint(puzzle))
        return rows.values_list("number", flat=True).first()


Store = CensusStore | RowStore


def store_of(series: Series) -> Store:
    return CensusStore(series) if series.is_census else RowStore(series)
