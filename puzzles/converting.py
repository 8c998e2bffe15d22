"""From a photo or a drawing to a nonogram that needs no guess.

The image becomes ink on paper, is cut to its subject and averaged into cells. The darker cells are
filled, and the picture is then mended, first in the cells that were nearest to the threshold.
In colour it is painted in a few flat colours, and mended in the same way.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from puzzles.formats.cells import picture_of
from puzzles.formats.photos import Photo, Shades
from puzzles.painting import Painting, Pixels
from puzzles.photo_painting import photo_painting, pixel_painting
from solver.colour_nonogram import mending as in_colour
from solver.colour_nonogram.game import COLOUR_NONOGRAM
from solver.core.certification import Record
from solver.core.editor import Canvas, changes
from solver.core.grid import Size
from solver.core.limits import MAX_SIDE, OutOfBudget, Refusal
from solver.core.palette import Palette
from solver.game import Game
from solver.nonogram.game import NONOGRAM
from solver.nonogram.mending import mend

USUAL_SIDE = 25
USUAL_COLOURS = 6
DARKNESSES = range(-3, 4)

LEAST_CONTRAST = 0.04
MARKED_CONTRAST = 0.25
OUTLINES_A_SIDE = 40
"""How many times the width of a shape's outline goes into its image."""
SPECKS = 0.002
"""The share of its ink that cutting a picture to its subject may lose at each edge."""


class Options(NamedTuple):
    size: Size | int | None = None
    """The grid, in which the picture is centred, or the cells along the picture's longer side.
    Without it, an image that could be a grid has one pixel a cell."""
    darkness: int = 0
    """One of DARKNESSES. The higher, the more cells are filled."""
    invert: bool = False
    """Whether to fill what is light."""
    colours: int = 1
    """The most that it may have. With more than one, darkness and inverting do not apply."""


class Conversion(NamedTuple):
    size: Size
    traced: Canvas
    """The picture that the image gives."""
    picture: Canvas
    """The same, mended."""
    colours: Palette = ()
    """None for black and white."""

    @property
    def game(self) -> Game[Any]:
        return COLOUR_NONOGRAM if self.colours else NONOGRAM

    @property
    def record(self) -> Record:
        return self.game.editor.using(self.colours).record_of(self.size, self.picture)

    @property
    def changed(self) -> list[int]:
        return changes(self.traced, self.picture)


def convert(photo: Photo, options: Options, budget: int) -> Conversion:
    """Raises Refusal at a blank image, and when the budget runs out.

    A photo that was read in colour gives a puzzle in colour, unless it turns out to have only one.
    """
    if photo.pixels is not None and (painting := _painting_of(photo.pixels, options)):
        return _in_colour(painting, budget)
    return _in_black_and_white(photo, options, budget)


@contextmanager
def within_budget(size: Size) -> Iterator[None]:
    """Refuse a picture whose mending runs out of budget."""
    try:
        yield
    except OutOfBudget:
        cause = f"the work budget ran out before a {size} picture was fair: try a smaller size"
        raise Refusal(cause) from None


def _painting_of(pixels: Pixels, options: Options) -> Painting | None:
    longer, wanted = max(pixels.shape[:2]), options.size or USUAL_SIDE
    if longer <= MAX_SIDE and options.size in (None, longer):
        painting = pixel_painting(pixels, options.colours)
    else:
        box = Size(wanted, wanted) if isinstance(wanted, int) else wanted
        painting = photo_painting(pixels, box, options.colours)
        painting = painting if isinstance(wanted, int) else painting.centred_in(box)
    return painting if len(painting.colours) > 1 else None


def _in_colour(painting: Painting, budget: int) -> Conversion:
    traced, shares = in_colour.picture_of(painting.values), painting.shares
    with within_budget(size := painting.size):
        picture = in_colour.mend(painting.colours, size, traced, budget, shares / shares.max())
    return Conversion(size, traced, picture, painting.colours)


def _in_black_and_white(photo: Photo, options: Options, budget: int) -> Conversion:
    ink = _ink_of(photo)
    if np.ptp(ink) < LEAST_CONTRAST:
        raise Refusal("the image is all one shade, so it has no picture")
    ink = 1 - ink if options.invert else ink
    if options.size is not None or max(ink.shape) > MAX_SIDE:
        ink = _in_cells(_subject_of(ink), options.size or USUAL_SIDE, float(ink.min()))
    size, threshold = Size(*ink.shape[::-1]), _threshold_of(ink, options.darkness)
    traced = picture_of((ink > threshold).ravel())
    distance = np.abs(ink - threshold)
    with within_budget(size):
        return Conversion(size, traced, mend(size, traced, budget, 1 - distance / distance.max()))


def _ink_of(photo: Photo) -> Shades:
    """How much of the picture each pixel is."""
    lightness, opacity, _ = photo
    if np.mean(opacity < 0.5) > 0.05:
        return _ink_of_cutout(photo)
    on_white = 1 - opacity * (1 - lightness)
    # A small image was made pixel by pixel, and has no lighting.
    return 1 - (_evenly_lit(on_white) if max(on_white.shape) > MAX_SIDE else on_white)


def _ink_of_cutout(photo: Photo) -> Shades:
    """On a transparent ground the shape is the picture, whatever its colour.

    Of two shades the darker is ink, unless it is only the details of a light shape, such as eyes.
    Its outline is ink either way.
    """
    lightness, opacity, _ = photo
    seen = lightness[opacity >= opacity.max() / 2]
    split = _split_of(seen)
    dark, light = seen[seen <= split], seen[seen > split]
    if not len(dark) or not len(light) or light.mean() - dark.mean() < MARKED_CONTRAST:
        return opacity
    is_detail = len(dark) < len(seen) / 3 and light.mean() < 0.92
    is_ink = lightness > split if is_detail else lightness <= split
    return np.asarray(opacity * (is_ink | _is_near_edge(opacity)))


def _is_near_edge(opacity: Shades) -> NDArray[np.bool_]:
    clear = Image.fromarray(opacity < opacity.max() / 2).convert("L")
    reach = max(opacity.shape) // OUTLINES_A_SIDE if max(opacity.shape) > MAX_SIDE else 0
    return np.asarray(clear.filter(ImageFilter.BoxBlur(reach))) > 0


def _evenly_lit(lightness: Shades) -> Shades:
    """Without the slow shading of photographed paper: a smooth surface over its lightest parts."""
    sample = _resized(lightness, Size(32, 32)).ravel()
    terms, paper = _terms((32, 32)), np.ones(len(sample), bool)
    for _ in range(6):
        weights = np.linalg.lstsq(terms[paper], sample[paper])[0]
        paper = sample >= terms @ weights - 0.02
    # A scene is no sheet of paper, and its shades are its picture.
    if np.mean(np.abs(sample - terms @ weights) < 0.03) < 0.5:
        return lightness
    surface = (_terms(lightness.shape) @ weights).reshape(lightness.shape)
    if surface.min() < 0.25:
        return lightness
    return np.asarray(np.minimum(lightness / surface, 1.2) / 1.2)


def _terms(shape: tuple[int, ...]) -> Shades:
    """For each pixel, the terms of a quadratic surface."""
    y, x = (axis.ravel() for axis in np.meshgrid(*map(_midpoints, shape), indexing="ij"))
    return np.column_stack([np.ones_like(x), x, y, x * x, x * y, y * y])


def _midpoints(count: int) -> Shades:
    return (np.arange(count) + 0.5) / count


def _subject_of(ink: Shades) -> Shades:
    """Without its blank margins."""
    inked = ink > _split_of(ink)
    (top, bottom), (left, right) = (
        np.searchsorted(np.cumsum(inked.sum(axis)), inked.sum() * np.array([SPECKS, 1 - SPECKS]))
        for axis in (1, 0)
    )
    return ink[top : bottom + 1, left : right + 1]


def _in_cells(ink: Shades, wanted: Size | int, blank: float) -> Shades:
    height, width = ink.shape
    box = Size(wanted, wanted) if isinstance(wanted, int) else wanted
    scale = min(box.width / width, box.height / height)
    size = Size(max(1, round(width * scale)), max(1, round(height * scale)))
    cells = _resized(ink, size)
    if isinstance(wanted, int):
        return cells
    spare = (box.height - size.height, box.width - size.width)
    return np.pad(cells, [(each // 2, each - each // 2) for each in spare], constant_values=blank)


def _resized(shades: Shades, size: Size) -> Shades:
    image = Image.fromarray(shades.astype(np.float32))
    return np.asarray(image.resize(size, Image.Resampling.BOX), np.float64)


def _threshold_of(cells: Shades, darkness: int) -> float:
    """Each step of darkness goes a quarter of the way to the lightest cell, or to the darkest."""
    if np.ptp(cells) < LEAST_CONTRAST / 4:
        return float(cells.min()) - 1  # The subject is one solid block.
    split = _split_of(cells)
    end = cells.min() if darkness > 0 else cells.max()
    return float(split + (end - split) * abs(darkness) / 4)


def _split_of(shades: Shades) -> float:
    """The value that best parts the shades into two kinds, by Otsu's method."""
    counts, edges = np.histogram(shades.round(3), 64)
    totals = counts * (edges[:-1] + edges[1:]) / 2
    below, total_below = np.cumsum(counts)[:-1], np.cumsum(totals)[:-1]
    above = counts.sum() - below
    gap = total_below * counts.sum() - totals.sum() * below
    spread = gap**2 / np.maximum(below * above, 1)
    return float(edges[1:-1][spread == spread.max()].mean())
