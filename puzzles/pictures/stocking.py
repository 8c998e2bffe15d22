"""The default pictures: icons of Font Awesome, each drawn at the size that `icons.csv` gives it."""

import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.formats import Credit
from puzzles.models import PICTURES, Theme
from puzzles.pictures.outlines import cells_inside, outline_of
from puzzles.progress_bar import counted
from puzzles.stores import fingerprint
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET
from solver.generation.vetting import Vetted, vet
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


def default_pictures() -> list[tuple[Vetted, dict[str, str]]]:
    """Each picture, with the fields of its curation."""
    icons = {icon.puzzle(): icon for icon in chosen_icons()}
    # In an order that tells nothing, or a picture's neighbours would hint at its title.
    puzzles = counted(sorted(icons, key=fingerprint), f"{NONOGRAM} {PICTURES}", len(icons))
    return [
        (
            vet(puzzle.record() | {"method": METHOD}, COMMAND_BUDGET),
            CREDIT.fields() | {"secret_title": icons[puzzle].title, "theme": icons[puzzle].theme},
        )
        for puzzle in puzzles
    ]
