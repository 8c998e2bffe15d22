"""The patterns of whole puzzles, from the keys that the engine notes as it solves them.

Millions of steps share some thousands of keys, so the predicates run once for each distinct key.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from solver.minesweeper.engine import sightings
from solver.minesweeper.engine.board import Board
from solver.minesweeper.patterns.named import patterns_of
from solver.minesweeper.patterns.shapes import MANY, Number, Sighting, StepShape
from solver.minesweeper.techniques import RUNS

SIDES = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


def drain_kept(board: Board) -> tuple[NDArray[np.uint8], NDArray[np.uint32]]:
    """The difficulty and the mask of patterns of each solve kept since the last call."""
    kept, keys = board["kept"][: board["kept_count"]], board["sightings"][: board["kept_sightings"]]
    board["kept_count"] = board["kept_sightings"] = 0
    distinct, places = np.unique(keys, return_inverse=True)
    masks = np.fromiter(map(mask_of_key, distinct.tolist()), np.uint32, len(distinct))
    patterns = np.bitwise_or.reduceat(masks[places], kept["first_sighting"])
    return kept["difficulty"].astype(np.uint8), patterns


@lru_cache(maxsize=1 << 17)
def mask_of_key(key: int) -> int:
    # Keeping every sighting in a second cache would only give the garbage collector work.
    return sum(1 << pattern.bit for pattern in patterns_of.__wrapped__(sighting_of(key)))


def sighting_of(key: int) -> Sighting:
    shape = shape_of(key)
    if len(shape.numbers) == sightings.KEY_SLOTS:
        return Sighting(len(shape.numbers), shape)
    return Sighting(
        MANY if key & sightings.LONG else len(shape.numbers),
        shape,
        run=[(), *RUNS.values()][key >> sightings.RUN_SHIFT],
        reduced=bool(key & sightings.REDUCED),
        run_reduced=bool(key & sightings.RUN_REDUCED),
        settles_seen=bool(key & sightings.SETTLES_SEEN),
        settles_unseen=bool(key & sightings.SETTLES_UNSEEN),
    )


def shape_of(key: int) -> StepShape:
    numbers, row = [], 0
    for place in range(sightings.KEY_SLOTS):
        slot = key >> sightings.SLOT_BITS * place & 0xFFFF
        if slot & 0xFF:
            row += slot >> sightings.ROWS_SHIFT
            numbers.append(_number_of(row, slot & (1 << sightings.ROWS_SHIFT) - 1))
    return StepShape.of(numbers)


@cache
def _number_of(row: int, slot: int) -> Number:
    column = slot >> sightings.COLUMN_SHIFT
    sides = [offset for side, offset in enumerate(SIDES) if slot >> side & 1]
    sees = frozenset((row + down, column + across) for down, across in sides)
    return Number((row, column), slot >> sightings.READS_SHIFT & 7, sees)
