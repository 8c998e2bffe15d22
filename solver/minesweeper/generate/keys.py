"""A census's puzzles as integers: a bit a cell, and above those the start.

Addresses rest on this packing, so it never changes.
"""

from typing import Any

import numpy as np

from solver.census.permutation import Keys
from solver.core.grid import Size
from solver.core.motions import Cells
from solver.minesweeper.puzzle import MINE, SAFE, Minefield

START_SHIFT, WIDE_START_SHIFT = 25, 36


def start_shift(size: Size) -> int:
    return START_SHIFT if size.area <= START_SHIFT else WIDE_START_SHIFT


def key_type(size: Size) -> type[np.unsignedinteger[Any]]:
    return np.uint32 if size.area <= START_SHIFT else np.uint64


def key_of(puzzle: Minefield) -> int:
    layout = sum(1 << index for index, cell in enumerate(puzzle.layout) if cell == MINE)
    return layout | puzzle.start_index << start_shift(puzzle.size)


def puzzle_of(size: Size, key: int) -> Minefield:
    key = int(key)
    layout = "".join(MINE if key >> index & 1 else SAFE for index in range(size.area))
    return Minefield(size, layout, divmod(key >> start_shift(size), size.width))


def layouts_and_starts(size: Size, keys: Keys) -> tuple[Cells, Cells]:
    """Each key's mines as bits, and the index of its start."""
    signed = keys.astype(np.int64)
    return signed & (1 << size.area) - 1, signed >> start_shift(size)
