"""The shuffle that orders a census. Addresses rest on it, so it must never change."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.unsignedinteger[Any]]
"""Puzzles packed into integers: of 32 bits in a uint32, or of WIDE_BITS in a uint64."""

NARROW_BITS, WIDE_BITS = 32, 42

# The fractions of the square roots of 2, 3 and 11. A shuffle takes as many bits as its keys have.
FRACTIONS = (0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x510E527FADE682D1)


def bits_in(keys: Keys) -> int:
    return WIDE_BITS if keys.dtype == np.uint64 else NARROW_BITS


def _low(keys: NDArray[Any], bits: int) -> NDArray[Any]:
    return np.asarray(keys & (1 << bits) - 1)


def _folded(keys: NDArray[Any], bits: int) -> NDArray[Any]:
    """Mixes the high half into the low half, and is its own inverse."""
    keys = _low(keys, bits)
    return np.asarray(keys ^ keys >> bits // 2)


def shuffled(keys: Keys) -> Keys:
    """A one-to-one map of keys, under which near keys land far apart."""
    bits = bits_in(keys)
    offset, *multipliers = (fraction >> 64 - bits for fraction in FRACTIONS)
    keys = keys + offset
    for multiplier in multipliers:
        keys = _folded(keys, bits) * multiplier
    return _folded(keys, bits)


def unshuffled(keys: Keys) -> Keys:
    bits = bits_in(keys)
    offset, *multipliers = (fraction >> 64 - bits for fraction in FRACTIONS)
    keys = _folded(keys, bits)
    for multiplier in reversed(multipliers):
        keys = _folded(keys * pow(multiplier, -1, 1 << bits), bits)
    return _low(keys - offset, bits)
