"""From an image to a grid of a few flat colours.

Flat art needs only whole numbers, so that it gives the same picture on every machine.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from solver.colour_nonogram.puzzle import Palette
from solver.core.grid import Size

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
PHOTO_SIDE, PHOTO_SHADES = 300, 48
"""A photo is cut down to this side and so many shades, before its colours are chosen."""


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
        across = min(box.width, (2 * width * box.height + height) // (2 * height))
        down = min(box.height, (2 * height * box.width + width) // (2 * width))
        layers = self.values == np.arange(len(self.colours) + 1)[:, None, None]
        shares = _overlaps(max(1, down), height) @ layers @ _overlaps(max(1, across), width).T
        # Paper is the rival of all the colours together, or an edge of two colours would fray.
        shares[0] *= shares[0] > shares[1:].sum(axis=0)
        kept = sorted({0, *np.unique(shares.argmax(axis=0)).tolist()})
        return Painting(tuple(self.colours[value - 1] for value in kept[1:]), shares[kept])


def photo_poster(pixels: Pixels, most: int, *, exact: bool) -> Poster:
    """Any image in flat colours. A colour that fills most of its border is its paper.

    An `exact` one was drawn pixel by pixel on white, so none of its colours is too rare to keep.
    """
    image = Image.fromarray(pixels)
    image.thumbnail((PHOTO_SIDE, PHOTO_SIDE), Image.Resampling.NEAREST)
    opacity = np.asarray(image)[..., 3]
    shades = image.convert("RGB").quantize(PHOTO_SHADES, Image.Quantize.MAXCOVERAGE, kmeans=4)
    flat = np.dstack([np.asarray(shades.convert("RGB")), opacity])
    if exact:
        return poster_of(flat, most, rarest=opacity.size)
    border = np.concatenate([flat[0], flat[-1], flat[:, 0], flat[:, -1]]).astype(np.int64)
    ground = np.sort(border, axis=0)[len(border) // 2, :3]
    is_plain = np.mean(_distances(border[:, :3], ground) < LEAST_DISTANCE) > 0.7
    if is_plain and opacity.min() >= 128:
        flat[_distances(flat[..., :3].astype(np.int64), ground) < LEAST_DISTANCE, 3] = 0
    return poster_of(flat, most)


def poster_of(pixels: Pixels, most: int, rarest: int = RAREST) -> Poster:
    """An image in at most so many of its own colours. It should have few to begin with."""
    codes, places = np.unique(pixels[..., :3] @ np.array([1 << 16, 1 << 8, 1]), return_inverse=True)
    found, places = codes[:, None] >> np.array([16, 8, 0]) & 255, places.reshape(pixels.shape[:2])
    is_paper = (pixels[..., 3] < 128) | (_distances(found, WHITE) < PAPER_DISTANCE)[places]
    counts = np.bincount(places[~is_paper], minlength=len(found))
    shown = found * PALEST // np.maximum(found @ WEIGHTS // WEIGHTS.sum(), PALEST)[:, None]
    chosen = _most_telling(shown, counts * (rarest * counts >= counts.sum()), most)
    nearest = np.argmin([_distances(found, each) for each in (WHITE, *found[chosen])], axis=0)
    # A pale colour may be nearest to the paper, and yet have been merged with a chosen one.
    for value, each in reversed(list(enumerate(shown[chosen], 1))):
        nearest[(nearest == 0) & (_distances(shown, each) < LEAST_DISTANCE)] = value
    colours = tuple(f"#{bytes(each).hex()}" for each in shown[chosen].tolist())
    return Poster(colours, np.where(is_paper, 0, nearest[places]))


def _distances(colours: Numbers, other: Numbers | tuple[int, ...]) -> Numbers:
    return np.asarray((colours - other) ** 2 @ WEIGHTS)


def _most_telling(colours: Numbers, counts: Numbers, most: int) -> list[int]:
    """The commonest colour, and then each time the one that is worst served by those so far."""
    chosen, distances = list[int](), np.full(len(colours), 9 * 255**2)
    while (
        len(chosen) < most and (worth := counts * distances * (distances >= LEAST_DISTANCE)).any()
    ):
        chosen.append(int(worth.argmax()))
        distances = np.minimum(distances, _distances(colours, colours[chosen[-1]]))
    return chosen


def _overlaps(cells: int, pixels: int) -> Numbers:
    """How much of each pixel lies in each cell, along one side."""
    cell, pixel = np.arange(cells)[:, None] * pixels, np.arange(pixels) * cells
    return np.asarray(np.minimum(cell + pixels, pixel + cells) - np.maximum(cell, pixel)).clip(0)
