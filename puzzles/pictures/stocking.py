"""The default pictures. In black and white they are icons of Font Awesome, as in `icons.csv`."""

import csv
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.formats import Credit
from puzzles.models import PICTURES, Series, Theme
from puzzles.pictures import emoji
from puzzles.pictures.outlines import cells_inside, outline_of
from puzzles.progress_bar import counted
from puzzles.stores import fingerprint
from solver.colour_nonogram.game import COLOUR_NONOGRAM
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


SOURCES: dict[str, tuple[Callable[[], Sequence[Icon | emoji.Emoji]], Credit]] = {
    NONOGRAM.slug: (lambda: chosen_icons(), CREDIT),
    COLOUR_NONOGRAM.slug: (lambda: emoji.chosen_emoji(), emoji.CREDIT),
}
"""The subjects of each game that has default pictures, and their credit."""


def default_pictures(series: Series) -> list[tuple[Vetted, dict[str, str]]]:
    """Each picture, with the fields of its curation."""
    chosen, credit = SOURCES[series.kind]
    subjects = {subject.puzzle(): subject for subject in chosen()}
    # In an order that tells nothing, or a picture's neighbours would hint at its title.
    puzzles = counted(sorted(subjects, key=fingerprint), f"{series.game} {PICTURES}", len(subjects))
    return [
        (
            vet(puzzle.record() | {"method": METHOD}, COMMAND_BUDGET),
            credit.fields()
            | {"secret_title": subjects[puzzle].title, "theme": subjects[puzzle].theme},
        )
        for puzzle in puzzles
    ]
