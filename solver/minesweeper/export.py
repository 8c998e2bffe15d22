"""Minefields as an export writes them."""

import numpy as np

from solver.bulk_export import BulkList, lines_of, row_bits
from solver.grid import Size
from solver.minesweeper.generate.census import START_SHIFT
from solver.minesweeper.puzzle import MINE, SAFE
from solver.permutation import Keys

LISTS = ("rows", "start")


def bulk_lists(size: Size, keys: Keys) -> list[BulkList]:
    starts = np.divmod(keys.astype(np.int64) >> START_SHIFT, size.width)
    return [
        BulkList(lines_of(size.width, SAFE, MINE), row_bits(size, keys)),
        BulkList(range(max(size)), np.stack(starts, axis=1)),
    ]
