"""Minefields as an export writes them."""

import numpy as np

from solver.grid import Size
from solver.minesweeper.census import START_SHIFT
from solver.minesweeper.puzzle import MINE, SAFE
from solver.permutation import Keys
from solver.spelling import Spelling, lines_of, row_bits

LISTS = ("rows", "start")


def spell(size: Size, keys: Keys) -> list[Spelling]:
    starts = np.divmod(keys.astype(np.int64) >> START_SHIFT, size.width)
    return [
        Spelling(lines_of(size.width, SAFE, MINE), row_bits(size, keys)),
        Spelling(range(max(size)), np.stack(starts, axis=1)),
    ]
