"""Sorting millions of puzzles into groups that agree in profile, difficulty and patterns."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from solver.runtime.kernels import OUTER, kernel

FREE = -1


class Groups(NamedTuple):
    """What the puzzles of each group share, in ascending order of these three."""

    codes: NDArray[np.int64]
    difficulties: NDArray[np.uint8]
    patterns: NDArray[np.int64]

    @classmethod
    def of_rows(cls, rows: NDArray[np.int64]) -> Self:
        codes, difficulties, patterns = rows.T
        return cls(codes.copy(), difficulties.astype(np.uint8), patterns.copy())


class Grouper:
    """Takes puzzles a part at a time, so that no column is ever copied whole."""

    def __init__(self) -> None:
        self._rows = np.empty((0, len(Groups._fields)), np.int64)
        self._table = np.empty(0, np.int32)
        self._count = 0

    def label(self, rows: NDArray[np.int64]) -> NDArray[np.uint32]:
        """For each row of code, difficulty and patterns, a number that equal rows share."""
        if self._count + len(rows) > len(self._rows):
            self._grow(1 << (self._count + len(rows)).bit_length())
        labels = np.empty(len(rows), np.uint32)
        self._count = _intern(rows, self._table, self._rows, self._count, labels)
        return labels

    def groups(self) -> tuple[Groups, NDArray[np.uint32]]:
        """The groups so far, and the place of each label among them."""
        rows = self._rows[: self._count]
        order = np.lexsort(rows.T[::-1])
        return Groups.of_rows(rows[order]), np.argsort(order).astype(np.uint32)

    def _grow(self, room: int) -> None:
        known = self._rows[: self._count]
        self._rows = np.empty((room, len(Groups._fields)), np.int64)
        self._table, self._count = np.full(2 * room, FREE, np.int32), 0
        self.label(known)


@kernel(**OUTER)
def _intern(
    rows: NDArray[np.int64],
    table: NDArray[np.int32],
    known: NDArray[np.int64],
    count: int,
    labels: NDArray[np.uint32],
) -> int:
    """Label rows by their place in `known`, through a hash table that is at most half full."""
    last = len(table) - 1
    for index in range(len(rows)):
        code, difficulty, patterns = rows[index, 0], rows[index, 1], rows[index, 2]
        mixed = (code ^ code >> 29 ^ difficulty << 20) * 0x1E3779B97F4A7C15 + patterns
        slot = ((mixed ^ mixed >> 31) * 0x1E3779B97F4A7C15 >> 32) & last
        label = table[slot]
        while label != FREE:
            if (known[label, 0], known[label, 1], known[label, 2]) == (code, difficulty, patterns):
                break
            slot = (slot + 1) & last
            label = table[slot]
        if label == FREE:
            label, table[slot] = count, count
            known[label, 0], known[label, 1], known[label, 2] = code, difficulty, patterns
            count += 1
        labels[index] = label
    return count
