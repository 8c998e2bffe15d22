"""The openings that a small grid can have, each as the bits of its zeros."""

from functools import cache

import numpy as np

from solver.core.grid import Size
from solver.core.motions import Cells, images_of


def spread(size: Size, sets: Cells) -> Cells:
    """Each set of cells, with every cell that touches it."""
    grid = (1 << size.area) - 1
    left_edge = grid // ((1 << size.width) - 1)
    wide = sets | sets << 1 & grid - left_edge | (sets & ~left_edge) >> 1
    return (wide | wide << size.width | wide >> size.width) & grid


def zeros_under(size: Size, mines: Cells) -> Cells:
    return ~spread(size, mines) & (1 << size.area) - 1


def first_cells(sets: Cells) -> Cells:
    return np.asarray(np.bitwise_count(~sets & sets - 1), np.int64)


def openings_at(size: Size, layouts: Cells, starts: Cells) -> Cells:
    """The opening that each layout has at its start."""
    zeros, reached = zeros_under(size, layouts), 1 << starts
    while not np.array_equal(further := spread(size, reached) & zeros, reached):
        reached = further
    return reached


@cache
def distinct_openings(size: Size) -> Cells:
    """One for each set of turned and mirrored copies, ascending.

    They grow a zero at a time. A cell that then touches only safe cells is a zero too.
    """
    cells = 1 << np.arange(size.area)
    found, grown = np.empty(0, np.int64), cells
    while len(grown):
        closed = zeros_under(size, zeros_under(size, grown))
        fresh = np.setdiff1d(images_of(size, closed).min(axis=1), found)
        found = np.union1d(found, fresh)
        borders = spread(size, fresh) & ~fresh
        grown = (fresh[:, None] | cells)[borders[:, None] & cells != 0]
    return found
