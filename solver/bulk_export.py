"""Many census puzzles at once, as choices among a few words, so that each word is written once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.grid import Size
from solver.permutation import Keys

Picks = NDArray[np.int64]


class BulkList(NamedTuple):
    """One list in the records of many puzzles: puzzle i has `[words[p] for p in picks[i]]`."""

    words: Sequence[object]
    picks: Picks


def lines_of(length: int, clear: str, marked: str) -> list[str]:
    """Every line of cells, in the order of their bits."""
    return [
        "".join(marked if bits >> cell & 1 else clear for cell in range(length))
        for bits in range(1 << length)
    ]


def row_bits(size: Size, keys: Keys) -> Picks:
    """The bits of each row of each key, where bit i is cell i in reading order."""
    return keys[:, None] >> np.arange(0, size.area, size.width) & (1 << size.width) - 1


def column_bits(size: Size, keys: Keys) -> Picks:
    rows = row_bits(size, keys)
    columns = np.zeros((len(keys), size.width), np.int64)
    for row in range(size.height):
        columns |= (rows[:, row, None] >> np.arange(size.width) & 1) << row
    return columns
