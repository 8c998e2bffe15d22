"""Random numbers for kernels, the same on every machine and with every version of numpy."""

import numpy as np
from numpy.typing import NDArray

from solver.runtime.kernels import OUTER, kernel

Stream = NDArray[np.uint64]
"""The one word of state of a SplitMix64 generator."""


def stream_from(seed: int) -> Stream:
    return np.array([seed % 2**64], np.uint64)


@kernel(**OUTER)
def below(stream: Stream, count: int) -> int:
    """A whole number from 0 to `count` - 1."""
    stream[0] += np.uint64(0x9E3779B97F4A7C15)
    word = stream[0]
    word = (word ^ word >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((word ^ word >> np.uint64(31)) % np.uint64(count)))
