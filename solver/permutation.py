"""The shuffle that orders a census. Addresses rest on it, so it must never change."""

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint32]

# The first 32 bits of the fractions of the square roots of 2, 3 and 11.
OFFSET = 0x6A09E667
MULTIPLIERS = (0xBB67AE85, 0x510E527F)


def _folded(keys: Keys) -> Keys:
    """Mixes the high half into the low half, and is its own inverse."""
    return keys ^ (keys >> np.uint32(16))


def shuffled(keys: Keys) -> Keys:
    """A one-to-one map of 32-bit keys, under which near keys land far apart."""
    keys = keys + np.uint32(OFFSET)
    for multiplier in MULTIPLIERS:
        keys = _folded(keys) * np.uint32(multiplier)
    return _folded(keys)


def unshuffled(keys: Keys) -> Keys:
    keys = _folded(keys)
    for multiplier in reversed(MULTIPLIERS):
        keys = _folded(keys * np.uint32(pow(multiplier, -1, 2**32)))
    return keys - np.uint32(OFFSET)
