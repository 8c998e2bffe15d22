"""A sketch drawn for paper, with its clues packed so that they can be as large as possible."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from puzzles.thumbnails import UNIT, thumbnail
from solver.core.sketch import Paint, Sketch

# Every measure here is in cells.
LARGE_TYPE, SMALL_TYPE = 0.92, 0.76
LARGE_FROM = 25
"""The side of a grid from which cells are so small that their clues must fill them."""
DIGIT = 0.56
"""Its width, in ems."""
WIDEST_LABEL = 0.8
"""Digits are narrowed to this, which keeps the clues of neighbouring columns apart."""
SPACE = 0.45
"""Between two clues of a row, in ems."""
EDGE = 0.1
GUIDE_EVERY = 5
CHIP = 1.4
"""The length of a block's chip along its line. It holds the number, and then the symbol."""
CHIP_TYPE, SYMBOL_TYPE = 0.72, 0.46

Placed = tuple[float, float, str]


class Chip(NamedTuple):
    """A block in colour. Its symbol survives a black-and-white printer."""

    box: tuple[str, ...]
    """Its x, y, width and height."""
    paint: Paint
    text: str
    text_at: tuple[str, ...]
    symbol_at: tuple[str, ...]


class Figure:
    chip_size, symbol_size = f"{UNIT * CHIP_TYPE:g}", f"{UNIT * SYMBOL_TYPE:g}"

    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch
        left, top = sketch.margin
        self.grid = sketch.width - left, sketch.height - top
        self.type_size = LARGE_TYPE if max(self.grid) >= LARGE_FROM else SMALL_TYPE
        self._clues = list(self._placed_clues())
        self._left = max([0, *(self._width_of(text) / 2 - x for x, _, text in self._clues)])
        self._top = max([0, *(self.type_size / 2 - y for _, y, _ in self._clues)])
        if sketch.paints:
            self._left, self._top = CHIP * left, CHIP * top
        self.width = self._left + self.grid[0] + 2 * EDGE
        self.height = self._top + self.grid[1] + 2 * EDGE

    def view_box(self, turned: bool) -> str:
        """The part of the plane that holds the figure, upright or a quarter turn to the left."""
        left, top = -self._left - EDGE, -self._top - EDGE
        box = (left, top, self.width, self.height)
        if turned:
            box = (top, -left - self.width, self.height, self.width)
        return " ".join(map(_units, box))

    @property
    def font_size(self) -> str:
        return _units(self.type_size)

    @property
    def frame(self) -> list[int]:
        """The width and height of the grid's picture."""
        return [UNIT * cells + 2 for cells in self.grid]

    @property
    def picture(self) -> str:
        return thumbnail(self._board, symbols=True)

    @property
    def guides(self) -> str:
        """The path of the heavier lines by which a pencil counts cells."""
        right, bottom, step = (UNIT * cells for cells in (*self.grid, GUIDE_EVERY))
        down = (f"M{x} 0V{bottom}" for x in [*range(0, right, step), right])
        across = (f"M0 {y}H{right}" for y in [*range(0, bottom, step), bottom])
        return "".join([*down, *across])

    @property
    def clues(self) -> list[tuple[str, str, str, str]]:
        """Each clue's x, y, width and text."""
        return [
            (_units(x), _units(y), _units(self._width_of(text)), text) for x, y, text in self._clues
        ]

    @property
    def chips(self) -> Iterator[Chip]:
        left, top = self.sketch.margin
        for ink, paint in self.sketch.paints.items():
            for x, y, text in self.sketch.labels.get(ink, ()):
                along, across, order = (
                    (x - left, y - top, 1) if x < left else (y - top, x - left, -1)
                )
                corner, sides, text_at, symbol_at = (
                    tuple(map(_units, pair[::order]))
                    for pair in (
                        (CHIP * along, across),
                        (CHIP, 1),
                        (CHIP * along + 0.48, across + 0.5),
                        (CHIP * along + 1.12, across + 0.5),
                    )
                )
                yield Chip(corner + sides, paint, text, text_at, symbol_at)

    @property
    def _board(self) -> Sketch:
        """The grid alone, with what lies in its cells."""
        left, top = self.sketch.margin
        areas = {
            ink: [(x - left, y - top, length) for x, y, length in runs if x >= left and y >= top]
            for ink, runs in self.sketch.areas.items()
        }
        labels = {
            ink: [(x - left, y - top, text) for x, y, text in some if x >= left and y >= top]
            for ink, some in self.sketch.labels.items()
        }
        return Sketch(*self.grid, areas, labels, paints=self.sketch.paints)

    def _placed_clues(self) -> Iterator[Placed]:
        """The middle of each label in the margins, measured from the grid's top left corner."""
        left, top = self.sketch.margin
        rows = defaultdict(list)
        plain = (some for ink, some in self.sketch.labels.items() if ink not in self.sketch.paints)
        for x, y, text in sorted(label for some in plain for label in some):
            if y < top:
                yield x - left + 0.5, (y - top + 0.5) * self.type_size * 1.08 - EDGE, text
            elif x < left:
                rows[y - top + 0.5].append(text)
        for middle, texts in rows.items():
            edge = 0.0
            for text in reversed(texts):
                edge -= SPACE * self.type_size + self._width_of(text)
                yield edge + self._width_of(text) / 2, middle, text

    def _width_of(self, text: str) -> float:
        return min(len(text) * DIGIT * self.type_size, WIDEST_LABEL)


def _units(cells: float) -> str:
    return f"{round(cells * UNIT, 2):g}"
