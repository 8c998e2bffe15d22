"""Keeping the book's counts up to date, outside requests, in one file for each series.

Boards never change and are only ever added, so a refresh counts just the new ones. The files hold
nothing that cannot be counted again: one that is missing, damaged or out of date is replaced.
"""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from django.conf import settings

from puzzles.atomic_files import replacing
from puzzles.index.kernels import Numbers
from puzzles.locking import locked
from puzzles.models import Series
from puzzles.stores import CensusStore, Store, store_of
from solver.minesweeper.game import MINESWEEPER
from solver.minesweeper.patterns.counts import Counts, Example
from solver.minesweeper.patterns.proofs import Batch

VERSION = 1
"""Raise it when the same boards would be counted differently."""
CELLS_AT_ONCE = 400_000
BOARDS_AT_ONCE = 10_000
MOST_COUNTED = 1_000_000
"""A larger series is counted this far. A census is in shuffled order, so that is a fair sample."""


def all_series() -> list[Series]:
    return Series.objects.filter(kind=MINESWEEPER.slug, count__gt=0).in_order()


def path_of(series: Series) -> Path:
    return _folder() / f"{series.shape}.json"


def refresh(**signal: object) -> None:
    """Count every board that has not been counted. One process does so at a time."""
    with locked(_folder() / "lock"):
        for series in all_series():
            _catch_up(series)


def load(series: Series) -> Counts:
    """What has been counted of a series, which is nothing if its file cannot be trusted."""
    try:
        saved = json.loads(path_of(series).read_bytes())
        if saved["stamp"] == _stamp(series) and saved["boards"] <= series.count:
            examples = (_examples(saved[key]) for key in ("by_shape", "by_pattern"))
            return Counts(saved["boards"], Counter(saved["steps"]), *examples)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        pass
    return Counts()


def _catch_up(series: Series) -> None:
    counts = load(series)
    goal = min(series.count, MOST_COUNTED)
    length = min(BOARDS_AT_ONCE, CELLS_AT_ONCE // series.form.size.area)
    if counts.boards >= goal:
        return
    store = store_of(series)
    for first in range(counts.boards, goal, length):
        numbers = store.index.numbers_at(np.arange(first, min(first + length, goal)))
        counts.add(_batch(series, store, numbers), numbers)
    saved = vars(counts) | {"stamp": _stamp(series)}
    with replacing(path_of(series)) as file:
        file.write(json.dumps(saved).encode())


def _batch(series: Series, store: Store, numbers: Numbers) -> Batch:
    if isinstance(store, CensusStore):
        return Batch.of_keys(series.form.size, store.keys(numbers))
    return Batch.of([puzzle for puzzle, _ in store.puzzles(numbers.tolist())])


def _examples(saved: dict[str, list[list[Any]]]) -> dict[str, list[Example]]:
    return {name: [Example(*each) for each in examples] for name, examples in saved.items()}


def _stamp(series: Series) -> str:
    return f"{VERSION}/{series.identity}"


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "patterns"
