"""The raw material of a census: every puzzle of a grid, in no set order."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.grid import Size
from solver.limits import CENSUS_SIDES, MAX_CENSUS_CELLS, Refusal
from solver.released_tuple import ReleasedTuple

Progress = Callable[[float], object]
"""Told now and then how much of a job is done, from 0 to 1."""


@dataclass(frozen=True)
class Survey(ReleasedTuple):
    keys: NDArray[np.uint32]
    """A puzzle packed into 32 bits. A census's order follows from its keys."""
    codes: NDArray[np.int64]
    """The code of each puzzle's profile."""
    difficulties: NDArray[np.uint8] | None = None
    """A game that measures none leaves them to the grades."""
    patterns: NDArray[np.unsignedinteger[Any]] | None = None
    """The mask of each puzzle's patterns, in a game that has any."""


def check_census_size(size: Size, key_cells: int = MAX_CENSUS_CELLS) -> None:
    """Refuse a grid that is not a census's, or has more cells than a game's keys can hold."""
    if not size.has_census or size.area > key_cells:
        raise Refusal(
            f"{size} has no census: the limit is {min(key_cells, MAX_CENSUS_CELLS)} cells, "
            f"with sides of {CENSUS_SIDES[0]} to {CENSUS_SIDES[-1]}"
        )
