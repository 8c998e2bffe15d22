"""A set of positions in one 128-bit integer, for kernels: a line is longer than a machine word.

In a @kernel, `Bits` has Python's bitwise operators, addition and truth, and mixes with ordinary
integers. These functions say what is meant, and instructions.py says how each is compiled.

A kernel that takes `one` is compiled twice: for 1, when it works in machine words, which are much
quicker, and for `wide(1)`.
"""

import sys

import numpy as np
from numpy.typing import NDArray

from solver.runtime.kernels import before_compiling, jitable

Bits = int
Integers = NDArray[np.int64]


@before_compiling
def _introduce_bits() -> None:
    import solver.nonogram.engine.instructions  # noqa: F401


@jitable
def pairs(rows: int) -> Integers:
    """Room for two `Bits` a row, all clear, to use with `load` and `store`."""
    return np.zeros((rows, 2, 2), np.int64)


def positions_in(table: Integers, row: int, side: int) -> list[int]:
    """What a kernel stored, for Python."""
    bits = load(table, row, side)
    return [position for position in range(bits.bit_length()) if bits >> position & 1]


def load(table: Integers, row: int, side: int) -> Bits:
    return int.from_bytes(table[row, side].tobytes(), sys.byteorder)


def store(table: Integers, row: int, side: int, bits: Bits) -> None:
    table[row, side] = np.frombuffer(bits.to_bytes(16, sys.byteorder), np.int64)


def wide(number: int) -> Bits:
    """An ordinary integer as `Bits`."""
    return number


def as_wide_as(model: int, bits: Bits) -> int:
    """`Bits` in the type of the model: as they are, or cut to an ordinary integer."""
    return bits


def lowest(bits: Bits) -> int:
    """The first position in a set that is not empty."""
    return highest(bits & -bits)


def highest(bits: Bits) -> int:
    """The last position in a set that is not empty."""
    return bits.bit_length() - 1


def count_of(bits: Bits) -> int:
    return bits.bit_count()
