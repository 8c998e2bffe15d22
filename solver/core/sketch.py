"""A board as areas and labels, from which any small picture of it can be drawn."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

Run = tuple[int, int, int]
"""(x, y, length): neighbouring cells of one row."""
Label = tuple[int, int, str]


class Paint(NamedTuple):
    """An ink whose colour is part of the puzzle, and so the same in every theme."""

    colour: str
    text: str
    """The colour of a label on it."""
    symbol: str
    """What stands for it where colour cannot be seen."""
    sign: str
    """How a view shows a cell that has it."""
    name: str
    is_faint: bool
    """Whether it is so like the paper, or an earlier paint, that it always needs its symbol."""


class Sketch(NamedTuple):
    """Measured in cells. Areas and labels are grouped by ink, a name that the artist colours."""

    width: int
    height: int
    areas: dict[str, list[Run]]
    labels: dict[str, list[Label]]
    margin: tuple[int, int] = (0, 0)
    """The room for clues to the left of the grid and above it."""
    paints: Mapping[str, Paint] = {}
    """The inks that the artist does not choose."""


def runs_of(characters: str, rows: Iterable[str], margin: tuple[int, int] = (0, 0)) -> list[Run]:
    pattern = re.compile(f"[{re.escape(characters)}]+")
    return [
        (run.start() + margin[0], y, len(run[0]))
        for y, row in enumerate(rows, margin[1])
        for run in pattern.finditer(row)
    ]
