"""The texts of many layouts at once."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from solver.core.grid import Size
from solver.core.symmetry import copies, lying
from solver.runtime.kernels import OUTER, kernel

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
    least = np.empty((count, size.area), np.uint8)
    _copy_least(layouts.reshape(count, size.area), _orders(size), least)
    return joined(f"{lying(size)} ".encode(), b" ", least.reshape(count, min(size), max(size)))


@lru_cache(maxsize=32)
def _orders(size: Size) -> NDArray[np.uint16]:
    """For each copy, where in the layout each of its cells comes from."""
    cells = np.arange(size.area).reshape(size.height, size.width)
    each_copy = copies([*cells], [*cells.T], lambda line: line[::-1])
    return np.array([np.concatenate(rows) for rows, _ in each_copy], np.uint16)


@kernel(**OUTER)
def _copy_least(layouts: Layouts, orders: NDArray[np.uint16], least: Layouts) -> None:
    for index in range(len(layouts)):
        cells, best = layouts[index], orders[0]
        for motion in range(1, len(orders)):
            for at in range(len(cells)):
                sign, least_sign = cells[orders[motion, at]], cells[best[at]]
                if sign != least_sign:
                    best = orders[motion] if sign < least_sign else best
                    break
        for at in range(len(cells)):
            least[index, at] = cells[best[at]]
