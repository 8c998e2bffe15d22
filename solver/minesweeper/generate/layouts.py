"""The texts of many layouts at once."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from solver.core.grid import Size
from solver.core.symmetry import copies, lying

Layouts = NDArray[np.uint8]
"""The characters of many layouts, by layout, row and column."""


def joined(head: bytes, separator: bytes, layouts: Layouts) -> list[bytes]:
    """For each layout, the head and then its rows, with the separator between them."""
    count, height, width = layouts.shape
    blank = np.frombuffer(head + separator.join([bytes(width)] * height), np.uint8)
    texts = np.tile(blank, (count, 1))
    rows = np.lib.stride_tricks.sliding_window_view(texts, width, axis=1, writeable=True)
    rows[:, len(head) :: width + len(separator)] = layouts
    return list(texts.view(f"S{len(blank)}").ravel().tolist())


def least_copies_of(layouts: Layouts) -> list[bytes]:
    """What `least_copy` gives for each layout."""
    count, height, width = layouts.shape
    size = Size(width, height)
    moved = layouts.reshape(count, size.area).take(_orders(size), axis=1)
    least = moved[np.arange(count), moved.view(f"S{size.area}")[..., 0].argmin(axis=1)]
    return joined(f"{lying(size)} ".encode(), b" ", least.reshape(count, min(size), max(size)))


@lru_cache(maxsize=32)
def _orders(size: Size) -> NDArray[np.int64]:
    """For each copy, where in the layout each of its cells comes from."""
    cells = np.arange(size.area).reshape(size.height, size.width)
    each_copy = copies([*cells], [*cells.T], lambda line: line[::-1])
    return np.array([np.concatenate(rows) for rows, _ in each_copy])
