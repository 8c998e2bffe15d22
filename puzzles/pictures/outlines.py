"""Font Awesome's icons, drawn on a grid of cells.

They are read from its SVG files, which are under CC BY 4.0. Its fonts have another licence.
"""

from importlib.resources import files
from itertools import pairwise

import numpy as np
from defusedxml.ElementTree import fromstring
from numpy.typing import NDArray
from svg.path import Linear, Move, parse_path

from solver.core.grid import Size

Edges = NDArray[np.complex128]
"""Straight pieces of an outline, each a row of its two ends, as x + yj in the unit square."""

PIECES_A_CURVE = 8
SAMPLES = 7
"""Points along each side of a cell. Odd, so that no cell is exactly half covered."""


def outline_of(icon: str) -> Edges:
    """The outline of an icon such as `solid/cat`, stretched to fill the unit square."""
    edges = _edges_of(icon)
    x, y = edges.real - edges.real.min(), edges.imag - edges.imag.min()
    return np.asarray(x / x.max() + 1j * y / y.max())


def _edges_of(icon: str) -> Edges:
    file = files("fontawesomefree") / "static" / "fontawesomefree" / "svgs" / f"{icon}.svg"
    [path] = fromstring(file.read_bytes()).findall("{*}path")
    edges: list[tuple[complex, complex]] = []
    for segment in parse_path(path.attrib["d"]):
        if not isinstance(segment, Move):
            pieces = 1 if isinstance(segment, Linear) else PIECES_A_CURVE
            between = (segment.point(piece / pieces) for piece in range(1, pieces))
            edges += pairwise([segment.start, *between, segment.end])
    return np.array(edges, np.complex128)


def cells_inside(outline: Edges, size: Size) -> NDArray[np.bool_]:
    """The cells of a grid that are more than half inside an outline, by row."""
    inside = _points_inside(outline, size.width * SAMPLES, size.height * SAMPLES)
    covered = inside.reshape(size.height, SAMPLES, size.width, SAMPLES).sum(axis=(1, 3))
    return np.asarray(2 * covered > SAMPLES**2)


def _points_inside(outline: Edges, across: int, down: int) -> NDArray[np.bool_]:
    """Which of some evenly spread points the outline winds around, which is SVG's rule."""
    (x0, x1), (y0, y1) = outline.real.T * across - 0.5, outline.imag.T * down - 0.5
    heights = np.arange(down)[:, np.newaxis]
    rows, edges = np.nonzero((y0 <= heights) != (y1 <= heights))
    x0, x1, y0, y1 = x0[edges], x1[edges], y0[edges], y1[edges]
    crossings = np.ceil(x0 + (x1 - x0) * (rows - y0) / (y1 - y0)).astype(np.int64)
    turns = np.zeros((down, across + 1), np.int64)
    np.add.at(turns, (rows, crossings), np.where(y1 > y0, 1, -1))
    return np.asarray(turns.cumsum(axis=1)[:, :across] != 0)
