"""A colour nonogram: its colours, and its row and column clues.

A cell's *value* is 0 for blank, or else the number of its colour, from 1.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from solver.core.certification import Record
from solver.core.grid import Size, column_name
from solver.core.limits import MAX_SIDE, Refusal
from solver.core.palette import LETTERS, MOST_COLOURS, Palette
from solver.core.records import list_of, required, size_of
from solver.nonogram.puzzle import EMPTY

SLUG = "colour-nonogram"
SIGNS = EMPTY + LETTERS
"""How a view shows each value."""

Block = tuple[int, int]
"""(length, colour)."""
Clue = tuple[Block, ...]


def clue_of(line: str) -> Clue:
    """The clue that a line's painted cells spell."""
    return tuple((len([*run]), SIGNS.index(sign)) for sign, run in groupby(line) if sign in LETTERS)


def checked_palette(colours: object) -> Palette:
    if not isinstance(colours, list | tuple) or not all(
        isinstance(colour, str) and re.fullmatch("#[0-9a-fA-F]{6}", colour) for colour in colours
    ):
        raise Refusal('"colours" must be a list of colours, each written like "#d62839"')
    if len(colours) > MOST_COLOURS:
        raise Refusal(f"{len(colours)} colours are over the limit of {MOST_COLOURS}")
    if len(colours) < 2:
        raise Refusal('a colour nonogram has at least 2 colours: with one, its kind is "nonogram"')
    palette = tuple(colour.lower() for colour in colours)
    if len(set(palette)) < len(palette):
        raise Refusal(f"the colour {max(palette, key=palette.count)} is listed twice")
    return palette


def _checked_clue(clue: object, line: str, colours: int) -> Clue:
    if not isinstance(clue, list) or not all(
        isinstance(block, list) and [*map(type, block)] == [int, int] for block in clue
    ):
        raise Refusal(f"the clue of {line} must be a list of blocks, each [length, colour]")
    if len(clue) > MAX_SIDE or not all(1 <= length <= MAX_SIDE for length, _ in clue):
        raise Refusal(f"the clue of {line} must have up to {MAX_SIDE} blocks of 1 to {MAX_SIDE}")
    if stray := [colour for _, colour in clue if not 1 <= colour <= colours]:
        raise Refusal(f"the clue of {line} has colour {stray[0]}: they count from 1 to {colours}")
    return tuple((length, colour) for length, colour in clue)


@dataclass(frozen=True)
class ColourNonogram:
    colours: Palette
    row_clues: tuple[Clue, ...]
    column_clues: tuple[Clue, ...]

    @classmethod
    def from_record(cls, record: Record) -> Self:
        size, colours = size_of(record), checked_palette(required(record, "colours"))
        rows = enumerate(list_of(record, "row_clues", size.height), 1)
        columns = enumerate(list_of(record, "column_clues", size.width))
        count = len(colours)
        return cls(
            colours,
            tuple(_checked_clue(clue, f"row {row}", count) for row, clue in rows),
            tuple(_checked_clue(clue, f"column {column_name(at)}", count) for at, clue in columns),
        )

    @classmethod
    def from_picture(cls, size: Size, picture: str, colours: Sequence[str]) -> Self:
        """The clues of a picture, in which every cell that has no colour's letter is blank."""
        return cls(
            tuple(colours),
            tuple(clue_of(row) for row in size.rows(picture)),
            tuple(clue_of(picture[column :: size.width]) for column in range(size.width)),
        )

    def record(self) -> Record:
        return {
            "kind": SLUG,
            "width": self.size.width,
            "height": self.size.height,
            "colours": list(self.colours),
            "row_clues": [[*map(list, clue)] for clue in self.row_clues],
            "column_clues": [[*map(list, clue)] for clue in self.column_clues],
        }

    @property
    def size(self) -> Size:
        return Size(len(self.column_clues), len(self.row_clues))

    @property
    def clues(self) -> tuple[Clue, ...]:
        """Those of the rows, and then those of the columns."""
        return self.row_clues + self.column_clues

    @property
    def filled(self) -> int:
        return sum(length for clue in self.row_clues for length, _ in clue)
