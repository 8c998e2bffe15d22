"""The default pictures: icons of Font Awesome, each drawn at the size that `icons.csv` gives it."""

import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.catalogue import picture_series
from puzzles.formats import Credit
from puzzles.importing import curation_fields
from puzzles.models import PICTURES, Curation, Series, Theme
from puzzles.pictures.outlines import cells_inside, outline_of
from puzzles.progress_bar import counted
from puzzles.publishing import publish, publishing
from puzzles.stores import fingerprint
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET
from solver.generation.vetting import vet
from solver.nonogram.game import NONOGRAM
from solver.nonogram.puzzle import EMPTY, FILLED, Nonogram

METHOD = "adapted-icon"
CREDIT = Credit(
    author="Font Awesome (adapted: redrawn on a grid)",
    copyright="© 2024 Fonticons, Inc. (fontawesome.com), creativecommons.org/licenses/by/4.0",
    licence="CC-BY-4.0",
)


class Icon(NamedTuple):
    name: str
    """Its file's, such as `solid/cat`."""
    title: str
    theme: Theme
    size: Size

    def cells(self) -> NDArray[np.bool_]:
        return cells_inside(outline_of(self.name), self.size)

    def puzzle(self) -> Nonogram:
        return Nonogram.from_picture(self.size, "".join(np.where(self.cells(), FILLED, EMPTY).flat))


def chosen_icons() -> list[Icon]:
    with Path(__file__).with_name("icons.csv").open(encoding="utf-8", newline="") as file:
        return [
            Icon(row["icon"], row["title"], Theme(row["theme"]), Size.parse(row["size"]))
            for row in csv.DictReader(file)
        ]


def stock_pictures() -> None:
    """Make the series, whole or not at all, unless it exists."""
    if picture_series(NONOGRAM):
        return
    icons = {icon.puzzle(): icon for icon in chosen_icons()}
    # In an order that tells nothing, or a picture's neighbours would hint at its title.
    puzzles = sorted(icons, key=fingerprint)
    vetting = (vet(puzzle.record() | {"method": METHOD}, COMMAND_BUDGET) for puzzle in puzzles)
    vetted = list(counted(vetting, f"{NONOGRAM} {PICTURES}", len(puzzles)))
    with publishing():
        # Another server on the same database may have been quicker.
        if Series.objects.get_or_create(kind=NONOGRAM.slug, shape=PICTURES)[1]:
            published = zip(puzzles, publish(vetted, as_pictures=True), strict=True)
            Curation.objects.bulk_create(
                _curation(icons[puzzle], series, number)
                for puzzle, (series, number, added) in published
                if added
            )


def _curation(icon: Icon, series: Series, number: int) -> Curation:
    fields = curation_fields(series, CREDIT._replace(title=icon.title), icon.theme)
    return Curation(series=series, number=number, **fields)
