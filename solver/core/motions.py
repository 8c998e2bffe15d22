"""Turning and mirroring sets of cells, which are held as bits in reading order."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from solver.core.grid import Size, Symmetry

Cells = NDArray[np.int64]

PIECE_BITS = 13
"""A set is moved by looking up so many of its bits at a time."""


def motions_of(size: Size) -> list[tuple[Cells, Symmetry]]:
    """Where each motion takes every cell, and what it shows of a picture that it leaves alone.

    The first motion is to stay still.
    """
    cells = np.arange(size.area).reshape(size.height, size.width)
    motions = [
        (cells, Symmetry(0)),
        (cells[::-1], Symmetry.MIRROR),
        (cells[:, ::-1], Symmetry.MIRROR),
        (cells[::-1, ::-1], Symmetry.HALF_TURN),
    ]
    if size.width == size.height:
        motions += [(cells.T, Symmetry.DIAGONAL), (cells[::-1, ::-1].T, Symmetry.DIAGONAL)]
        motions += [(np.rot90(cells, turns), Symmetry.QUARTER_TURN) for turns in (1, 3)]
    return motions


def bit_matrix(length: int) -> Cells:
    """Row n holds the bits of n."""
    return np.arange(1 << length)[:, None] >> np.arange(length) & 1


@cache
def image_tables(size: Size) -> Cells:
    """The image of each piece of a set, by the piece's place, its bits and the motion."""
    motions, pieces = motions_of(size), -(-size.area // PIECE_BITS)
    targets = np.zeros((pieces * PIECE_BITS, len(motions)), np.int64)
    targets[: size.area] = np.transpose([1 << moved.ravel() for moved, _ in motions])
    return bit_matrix(PIECE_BITS) @ targets.reshape(pieces, PIECE_BITS, -1)


def images_of(size: Size, sets: Cells) -> Cells:
    """A row for each set, which holds its image under every motion."""
    first, *rest = (
        table.take(sets >> place * PIECE_BITS & (1 << PIECE_BITS) - 1, axis=0)
        for place, table in enumerate(image_tables(size))
    )
    images: Cells = sum(rest, first)
    return images
