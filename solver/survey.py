"""The raw material of a census: every puzzle of a grid, in no set order."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Progress = Callable[[float], object]
"""Told now and then how much of a job is done, from 0 to 1."""


class Survey(NamedTuple):
    keys: NDArray[np.uint32]
    """A puzzle packed into 32 bits. A census's order follows from its keys."""
    codes: NDArray[np.int64]
    """The code of each puzzle's profile."""
