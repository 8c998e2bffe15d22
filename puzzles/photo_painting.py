"""Painting any image in a few flat colours.

Flat art keeps its own colours, and each cell goes by majority. A photograph has no such colours,
so it is averaged into cells first, and those are sorted into the colours that suit them best.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

from puzzles.formats.photos import Shades
from puzzles.painting import (
    LEAST_DISTANCE,
    WHITE,
    Numbers,
    Painting,
    Pixels,
    distances,
    fitted,
    poster_of,
    visible,
    written,
)
from solver.core.grid import Size
from solver.generation.mending import around

KEPT_SIDE, KEPT_SHADES = 300, 48
"""An image is cut down to this side and so many shades, before its own colours are chosen."""
FLAT_DISTANCE = 9 * 13**2
"""Pixels that are as near as this have one colour, but for noise and lighting."""
SHADE_DISTANCE = 9 * 30**2
"""A scene needs shades, so its colours may be as near as this."""
AS_SEEN = np.array([[0.3, -0.34, 1.0], [0.59, -0.66, -0.84], [0.11, 1.0, -0.16]])
"""From red, green and blue to lightness and two hues. Hue counts double: it tells things apart."""
CLINGING = 70
"""How much nearer a colour seems to a cell, in squared distance, for each neighbour that has it."""
PALE = 9 * 62**2
"""A scene's palest colour is left blank if it is as near as this to white."""


def pixel_painting(pixels: Pixels, most: int) -> Painting:
    """One pixel a cell. It was drawn so, on white, and none of its colours is too rare to keep."""
    size = Size(pixels.shape[1], pixels.shape[0])
    return poster_of(_in_few_shades(pixels), most, rarest=size.area).painting(size)


def photo_painting(pixels: Pixels, box: Size, most: int) -> Painting:
    """The subject, as large as fits a box, in at most so many colours."""
    image = Image.fromarray(pixels)
    image.thumbnail((KEPT_SIDE, KEPT_SIDE), Image.Resampling.BOX)
    pixels = _without_ground(np.array(image))
    poster = poster_of(_in_few_shades(pixels), most)
    if not poster.colours:
        return poster.painting(box)
    if _is_flat(pixels):
        return poster.cropped().painting(box)
    return _scene(Image.fromarray(pixels), box, most)


def _in_few_shades(pixels: Pixels) -> Pixels:
    image = Image.fromarray(pixels[..., :3])
    shades = image.quantize(KEPT_SHADES, Image.Quantize.MAXCOVERAGE, kmeans=4).convert("RGB")
    return np.dstack([np.asarray(shades), pixels[..., 3]])


def _without_ground(pixels: Pixels) -> Pixels:
    """With a plain ground made transparent: one that fills the border, and ends sharply.

    It may be lit more on one side, as photographed paper is.
    """
    if pixels[..., 3].min() < 128:
        return pixels
    colours = pixels[..., :3].astype(np.int64)
    terms = np.dstack([np.ones(pixels.shape[:2]), *np.indices(pixels.shape[:2])])
    is_border = np.ones(pixels.shape[:2], bool)
    is_border[1:-1, 1:-1] = False
    gaps = distances(colours, np.median(colours[is_border], axis=0).astype(np.int64))
    for _ in range(3):
        sample = is_border & (gaps <= np.quantile(gaps[is_border], 0.7))
        ground = terms @ np.linalg.lstsq(terms[sample], colours[sample])[0]
        gaps = distances(colours, ground.astype(np.int64))
    is_plain = np.mean(gaps[is_border] < LEAST_DISTANCE / 4) > 0.7
    fades = np.mean((gaps > LEAST_DISTANCE / 2) & (gaps < 2 * LEAST_DISTANCE)) > 0.15
    if is_plain and not fades:
        pixels[gaps < LEAST_DISTANCE, 3] = 0
    return pixels


def _is_flat(pixels: Pixels) -> bool:
    """Whether a few colours, with no shading between them, cover most of the subject."""
    left = pixels[pixels[..., 3] >= 128][:, :3].astype(np.int64)
    total = len(left)
    for _ in range(8):
        if len(left) <= 0.3 * total:
            return True
        bins = left // 16 @ np.array([256, 16, 1])
        commonest = left[bins == np.bincount(bins).argmax()].mean(axis=0).astype(np.int64)
        gaps = distances(left, commonest)
        if np.sum(gaps < FLAT_DISTANCE) < 0.7 * np.sum(gaps < LEAST_DISTANCE):
            return False
        left = left[gaps >= LEAST_DISTANCE]
    return len(left) <= 0.3 * total


def _scene(image: Image.Image, box: Size, most: int) -> Painting:
    image = image.crop(image.getchannel("A").point(lambda level: level >= 128).getbbox())
    cells = _vivid(image, size := fitted(Size(*image.size), box))
    is_seen = np.asarray(image.getchannel("A").resize(size, Image.Resampling.BOX)) >= 128
    weights = _interest(cells @ AS_SEEN) * is_seen
    colours = _colours_for(cells.reshape(-1, 3), weights.ravel(), most, bool(is_seen.all()))
    gaps = (((cells - colours[:, None, None]) @ AS_SEEN) ** 2).sum(axis=3)
    gaps[0] = np.where(is_seen, gaps[0], -(255.0**2))
    gaps = _without_specks(gaps)
    shares = (10_000 * np.exp((gaps.min(axis=0) - gaps) / 2000)).astype(np.int64)
    return Painting(written(visible(colours[1:])), shares).without_unused()


def _vivid(image: Image.Image, size: Size) -> Numbers:
    """The cells' colours. Averaging dulls them, so contrast is put back."""
    cells = image.resize(size, Image.Resampling.HAMMING)
    colours = cells.convert("RGB")
    if np.asarray(cells)[..., 3].min() >= 128:
        colours = ImageOps.autocontrast(colours, cutoff=0.5, preserve_tone=True)
        colours = colours.filter(ImageFilter.UnsharpMask(max(size) / 12, percent=50, threshold=0))
    return np.asarray(colours, np.int64)


def _interest(seen: Shades) -> Shades:
    """How much each cell matters. The subject tends to be central, and unlike the rest."""
    down, across = np.meshgrid(*(np.linspace(-1, 1, n) for n in seen.shape[:2]), indexing="ij")
    oddness = np.linalg.norm(seen - np.median(seen, axis=(0, 1)), axis=2)
    return np.asarray(np.exp(-(down**2) - across**2) * (30 + oddness))


def _colours_for(cells: Numbers, weights: Shades, most: int, is_whole: bool) -> Numbers:
    """The paper, and then colours that can be told apart, the most needed first."""
    colours = _means(cells, weights, most + 1)
    paper = np.array(WHITE)
    palest = int(distances(colours, WHITE).argmin())
    if distances(colours[palest], WHITE) < (PALE if is_whole else LEAST_DISTANCE):
        paper, colours = colours[palest], np.delete(colours, palest, axis=0)
    else:
        colours = _means(cells, weights, most)
    kept = [paper]
    for colour in colours:
        gaps = distances(visible(np.array(kept)), visible(colour[None])[0])
        if np.all(gaps[1:] >= SHADE_DISTANCE):
            kept.append(colour)
    return np.array(kept)


def _means(cells: Numbers, weights: Shades, count: int) -> Numbers:
    """Colours by k-means, commonest first. It splits the worst kind each time, and has no dice."""
    seen, kinds = cells @ AS_SEEN, np.zeros(len(cells), np.int64)
    weights = weights + 1e-9
    for new in range(1, count):
        offsets = seen - _centres(seen, weights, kinds)[kinds]
        is_worst = kinds == np.bincount(kinds, weights * (offsets**2).sum(axis=1)).argmax()
        spread = offsets[is_worst].T * weights[is_worst] @ offsets[is_worst]
        kinds[is_worst & (offsets @ np.linalg.eigh(spread)[1][:, -1] > 0)] = new
        for _ in range(6):
            gaps = ((seen[:, None] - _centres(seen, weights, kinds)) ** 2).sum(axis=2)
            kinds = np.unique(gaps.argmin(axis=1), return_inverse=True)[1]
    order = np.argsort(-np.bincount(kinds, weights), kind="stable")
    return _centres(cells, weights, kinds)[order].round().astype(np.int64)


def _centres(points: Shades | Numbers, weights: Shades, kinds: Numbers) -> Shades:
    totals = np.column_stack([np.bincount(kinds, weights * axis) for axis in points.T])
    return np.asarray(totals / np.bincount(kinds, weights).clip(1e-12)[:, None])


def _without_specks(gaps: Shades) -> Shades:
    """Each colour made nearer where it lies about, since a speck adds to two clues."""
    values, nearer = np.arange(len(gaps))[:, None, None], gaps
    for _ in range(3):
        layers: NDArray[np.bool_] = nearer.argmin(axis=0) == values
        nearer = gaps - CLINGING * np.array([around(layer) for layer in layers])
    return nearer
