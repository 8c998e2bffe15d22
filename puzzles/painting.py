"""From an image to a grid of a few flat colours.

Flat art needs only whole numbers, so that it gives the same picture on every machine.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.core.grid import Size
from solver.core.palette import Palette

Pixels = NDArray[np.uint8]
"""By row and column: red, green, blue and opacity."""
Numbers = NDArray[np.int64]

WHITE = (255, 255, 255)
WEIGHTS = np.array([3, 4, 2])
"""How much a difference in each channel strikes the eye."""
LEAST_DISTANCE = 9 * 38**2
"""Colours that are nearer than this are hard to tell apart on a board, and become one."""
PAPER_DISTANCE = 9 * 14**2
"""A colour as near as this to white is paper."""
PALEST = 205
"""Paler colours are darkened to this grey level, so that they show on a blank cell."""
RAREST = 200
"""A colour must have one pixel in so many."""


class Painting(NamedTuple):
    colours: Palette
    shares: Numbers
    """For each value, row and column, how much of the cell has that value."""

    @property
    def values(self) -> Numbers:
        return np.asarray(self.shares.argmax(axis=0))

    @property
    def size(self) -> Size:
        return Size(self.shares.shape[2], self.shares.shape[1])

    def without_unused(self) -> "Painting":
        kept = sorted({0, *np.unique(self.values).tolist()})
        return Painting(tuple(self.colours[value - 1] for value in kept[1:]), self.shares[kept])

    def centred_in(self, box: Size) -> "Painting":
        spare = (0, box.height - self.size.height, box.width - self.size.width)
        return Painting(self.colours, np.pad(self.shares, [(n // 2, n - n // 2) for n in spare]))


class Poster(NamedTuple):
    """An image in flat colours."""

    colours: Palette
    values: Numbers
    """For each pixel, 0 for paper, or else the number of its colour."""

    def cropped(self) -> "Poster":
        """Without its blank margins."""
        rows, columns = np.nonzero(self.values)
        box = np.s_[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        return Poster(self.colours, self.values[box])

    def painting(self, box: Size) -> Painting:
        """As large as fits a box. Cells go by majority, and a colour that wins none is lost."""
        height, width = self.values.shape
        across, down = fitted(Size(width, height), box)
        layers = self.values == np.arange(len(self.colours) + 1)[:, None, None]
        shares = _overlaps(down, height) @ layers @ _overlaps(across, width).T
        # Paper is the rival of all the colours together, or an edge of two colours would fray.
        shares[0] *= shares[0] > shares[1:].sum(axis=0)
        return Painting(self.colours, shares).without_unused()


def fitted(size: Size, box: Size) -> Size:
    """The largest size of the same proportions that fits a box."""
    across = min(box.width, (2 * size.width * box.height + size.height) // (2 * size.height))
    down = min(box.height, (2 * size.height * box.width + size.width) // (2 * size.width))
    return Size(max(1, across), max(1, down))


def poster_of(pixels: Pixels, most: int, rarest: int = RAREST) -> Poster:
    """An image in at most so many of its own colours. It should have few to begin with."""
    codes, places = np.unique(pixels[..., :3] @ np.array([1 << 16, 1 << 8, 1]), return_inverse=True)
    found, places = codes[:, None] >> np.array([16, 8, 0]) & 255, places.reshape(pixels.shape[:2])
    is_paper = (pixels[..., 3] < 128) | (distances(found, WHITE) < PAPER_DISTANCE)[places]
    counts = np.bincount(places[~is_paper], minlength=len(found))
    shown = visible(found)
    chosen = _most_telling(shown, counts * (rarest * counts >= counts.sum()), most)
    nearest = np.argmin([distances(found, each) for each in (WHITE, *found[chosen])], axis=0)
    # A pale colour may be nearest to the paper, and yet have been merged with a chosen one.
    for value, each in reversed(list(enumerate(shown[chosen], 1))):
        nearest[(nearest == 0) & (distances(shown, each) < LEAST_DISTANCE)] = value
    return Poster(written(shown[chosen]), np.where(is_paper, 0, nearest[places]))


def visible(colours: Numbers) -> Numbers:
    """With the palest darkened."""
    greys = np.maximum(colours @ WEIGHTS // WEIGHTS.sum(), PALEST)
    return np.asarray(colours * PALEST // greys[:, None])


def written(colours: Numbers) -> Palette:
    return tuple(f"#{bytes(each).hex()}" for each in colours.tolist())


def distances(colours: Numbers, other: Numbers | tuple[int, ...]) -> Numbers:
    return np.asarray((colours - other) ** 2 @ WEIGHTS)


def _most_telling(colours: Numbers, counts: Numbers, most: int) -> list[int]:
    """The commonest colour, and then each time the one that is worst served by those so far."""
    chosen, gaps = list[int](), np.full(len(colours), 9 * 255**2)
    while len(chosen) < most and (worth := counts * gaps * (gaps >= LEAST_DISTANCE)).any():
        chosen.append(int(worth.argmax()))
        gaps = np.minimum(gaps, distances(colours, colours[chosen[-1]]))
    return chosen


def _overlaps(cells: int, pixels: int) -> Numbers:
    """How much of each pixel lies in each cell, along one side."""
    cell, pixel = np.arange(cells)[:, None] * pixels, np.arange(pixels) * cells
    return np.asarray(np.minimum(cell + pixels, pixel + cells) - np.maximum(cell, pixel)).clip(0)
