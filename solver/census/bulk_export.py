"""Many census puzzles at once, as choices among a few words, so that each word is written once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.census.permutation import Keys
from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.symmetry import LeastCopies

Picks = NDArray[np.int64]


class BulkList(NamedTuple):
    """One list in the records of many puzzles: puzzle i has `[words[p] for p in picks[i]]`."""

    words: Sequence[object]
    picks: Picks


@dataclass(frozen=True, kw_only=True)
class Exporting:
    """How a game's puzzles are exported. The optional functions only make that quicker."""

    lists: tuple[str, ...]
    """The keys that follow the size in a spoiled record."""
    spoiled: Callable[[Any], Record] = lambda puzzle: puzzle.record()
    """The record of a no-guess puzzle, with its answer."""
    bulk_lists: Callable[[Size, Keys], list[BulkList]] | None = None
    """Those lists for many keys of a census at once."""
    least_copies: Callable[[Size, Keys], LeastCopies] | None = None
    """`Game.least_copy` for many keys of a census."""
    families: Callable[[Size, Keys], Keys] | None = None
    """For each narrow key of a census, a row that holds the keys of its whole family."""
    views: Callable[[Size, Keys], BulkList] | None = None
    """The rows of `Rules.start` for many keys of a census."""
    types: Mapping[str, object] = field(default_factory=dict)
    """The types of the game's own keys, which Parquet needs.

    Each is `int`, `str` or `bool`, a list of one type, or a dict of types.
    """


def lines_of(length: int, clear: str, marked: str) -> list[str]:
    """Every line of cells, in the order of their bits."""
    return [
        "".join(marked if bits >> cell & 1 else clear for cell in range(length))
        for bits in range(1 << length)
    ]


def row_bits(size: Size, keys: Keys) -> Picks:
    """The bits of each row of each key, where bit i is cell i in reading order."""
    firsts = np.arange(0, size.area, size.width)
    return keys.astype(np.int64)[:, None] >> firsts & (1 << size.width) - 1


def column_bits(size: Size, keys: Keys) -> Picks:
    spread = np.arange(1 << size.width)[:, None] >> np.arange(size.width) & 1
    # The columns' bits, side by side in one number, for each row that there can be.
    turned = spread @ (1 << np.arange(0, size.area, size.height))
    rows = row_bits(size, keys)
    whole = sum(turned[rows[:, row]] << row for row in range(size.height))
    return row_bits(Size(size.height, size.width), np.asarray(whole))
