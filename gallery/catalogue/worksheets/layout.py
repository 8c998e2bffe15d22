"""Setting figures in rows and pages, in order. Every length is in millimetres.

A row takes as many as stay comfortable to work in, and a page as many rows. Then they grow.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

from gallery.catalogue.worksheets.figures import Figure

Item = TypeVar("Item")

# paper.css has the same four.
MARGIN = 10
FOOT = 7
GAP = 6
CAPTION = 9

LARGEST_CELL = 16
WORTH_TURNING = 1.1
"""How much larger a figure must become for it to be printed sideways."""


class Paper(NamedTuple):
    name: str
    width: float
    height: float


PAPERS = {"a4": Paper("A4", 210, 297), "letter": Paper("Letter", 215.9, 279.4)}


class Density(NamedTuple):
    """How small figures may be made so that they share a page."""

    most_columns: int
    least_cell: float
    least_span: float
    """Of a grid and five cells more, which gives small grids larger cells."""

    def cell_for(self, figure: Figure) -> float:
        return max(self.least_cell, self.least_span / (max(figure.grid) + 5))


TO_SOLVE = Density(3, 4.4, 66)
TO_CHECK = Density(4, 2.8, 48)


@dataclass
class Place(Generic[Item]):
    """A figure, how it is set, and whatever it stands for."""

    item: Item
    figure: Figure
    cell: float = 0
    turned: bool = False

    @property
    def width(self) -> float:
        return self.cell * (self.figure.height if self.turned else self.figure.width)

    @property
    def height(self) -> float:
        return self.cell * (self.figure.width if self.turned else self.figure.height)

    @property
    def view_box(self) -> str:
        return self.figure.view_box(self.turned)


class Row(NamedTuple, Generic[Item]):
    columns: int
    places: list[Place[Item]]

    @property
    def height(self) -> float:
        return max(place.height for place in self.places)


def set_in_pages(
    places: Sequence[Place[Item]], paper: Paper, density: Density, head: float, notes: float = 0
) -> list[list[Row[Item]]]:
    """The rows of each page. The first leaves room for a `head`, and every one for `notes`."""
    width, height = paper.width - 2 * MARGIN, paper.height - 2 * MARGIN - FOOT - notes
    ways = []
    for most in range(1, density.most_columns + 1):
        least = [replace(place, cell=density.cell_for(place.figure)) for place in places]
        pages = _pages(_rows(least, width, most), width, height, head)
        for number, rows in enumerate(pages):
            _grow(rows, width, height if number else height - head)
        _even_out([[place for row in rows for place in row.places] for rows in pages])
        ways.append((len(pages), -sum(place.cell for place in least), most, pages))
    # The fewest pages, and on them the largest cells.
    return min(ways)[-1]


def _rows(places: Sequence[Place[Item]], width: float, most: int) -> Iterator[Row[Item]]:
    widest = {place.figure.grid: place.width for place in sorted(places, key=attrgetter("width"))}
    while places:
        for columns in range(most, 0, -1):
            row = list(places[:columns])
            if all(widest[place.figure.grid] <= _column_width(width, columns) for place in row):
                break
        yield Row(columns, row)
        places = places[columns:]


def _pages(
    rows: Iterable[Row[Item]], width: float, height: float, head: float
) -> list[list[Row[Item]]]:
    """A figure that is too wide for comfort has a page to itself, on which it may be turned."""
    pages: list[list[Row[Item]]] = []
    for row in rows:
        room, joined = height - head * (len(pages) == 1), [*pages[-1], row] if pages else []
        is_narrow = all(each.places[0].width <= width for each in joined)
        if joined and is_narrow and _height_of(joined) <= room:
            pages[-1] = joined
        else:
            pages.append([row])
    return pages


def _column_width(width: float, columns: int) -> float:
    return (width + GAP) / columns - GAP


def _height_of(rows: Sequence[Row[Item]]) -> float:
    return sum(row.height + CAPTION + GAP for row in rows) - GAP


def _grow(rows: Sequence[Row[Item]], width: float, height: float) -> None:
    """Share a page's height among its rows, and make each figure as large as its place allows."""
    needed = sum(row.height for row in rows)
    scale = (height - _height_of(rows) + needed) / needed
    for row in rows:
        across, down = _column_width(width, row.columns), row.height * scale
        for place in row.places:
            figure = place.figure
            upright = min(across / figure.width, down / figure.height, LARGEST_CELL)
            sideways = min(across / figure.height, down / figure.width, LARGEST_CELL)
            is_cramped = upright < place.cell and len(rows) == row.columns == 1
            place.turned = is_cramped and sideways > WORTH_TURNING * upright
            place.cell = sideways if place.turned else upright


def _even_out(pages: Sequence[Sequence[Place[Item]]]) -> None:
    """Give grids of one size cells of one size, except those that need a page to themselves."""
    shared = [place for page in pages if len(page) > 1 for place in page]
    least: dict[tuple[int, int], float] = {}
    for place in shared:
        least[place.figure.grid] = min(place.cell, least.get(place.figure.grid, LARGEST_CELL))
    for page in pages:
        for place in page:
            place.cell = min(place.cell, least.get(place.figure.grid, LARGEST_CELL))
