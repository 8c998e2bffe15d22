"""Sizes, cells, their names, and the symmetries of a grid."""

import re
from enum import IntFlag
from string import ascii_uppercase
from typing import NamedTuple, Self

from solver.core.limits import CENSUS_SIDES, MAX_CENSUS_CELLS, MAX_SIDE, Refusal

Cell = tuple[int, int]
"""(row, column), from zero."""


class Size(NamedTuple):
    width: int
    height: int

    @classmethod
    def checked(cls, width: object, height: object) -> Self:
        if type(width) is not int or type(height) is not int or min(width, height) < 1:
            raise Refusal("width and height must be whole numbers from 1 up")
        if max(width, height) > MAX_SIDE:
            raise Refusal(f"{width}x{height} is over the size limit of {MAX_SIDE}x{MAX_SIDE}")
        return cls(width, height)

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"([0-9]{1,9})[xX×]([0-9]{1,9})", text.strip())
        if not match:
            raise Refusal(f"{text!r} is not a size: write WIDTHxHEIGHT, such as 5x5")
        return cls.checked(int(match[1]), int(match[2]))

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def is_reserved(self) -> bool:
        """Whether only a census may number puzzles of this size."""
        return self.area <= MAX_CENSUS_CELLS

    @property
    def has_census(self) -> bool:
        return self.is_reserved and self.width in CENSUS_SIDES and self.height in CENSUS_SIDES

    def holds(self, row: int, column: int) -> bool:
        return 0 <= row < self.height and 0 <= column < self.width

    def rows(self, cells: str) -> list[str]:
        """Cut one character a cell, in reading order, into rows."""
        return [cells[first : first + self.width] for first in range(0, self.area, self.width)]


def column_name(column: int) -> str:
    """A to Z, then AA, AB and so on, as in a spreadsheet."""
    laps, letter = divmod(column, len(ascii_uppercase))
    return (column_name(laps - 1) if laps else "") + ascii_uppercase[letter]


def cell_name(row: int, column: int) -> str:
    return f"{column_name(column)}{row + 1}"


class Symmetry(IntFlag):
    MIRROR = 1
    DIAGONAL = 2
    HALF_TURN = 4
    QUARTER_TURN = 8


_MIRROR, _DIAGONAL, _HALF_TURN, _QUARTER_TURN = map(int, Symmetry)
SYMMETRIES = (0, _MIRROR, _MIRROR, _HALF_TURN, _DIAGONAL, _QUARTER_TURN, _QUARTER_TURN, _DIAGONAL)
"""What each of the eight ways to move a square shows, for kernels: bit 0 flips it left to right,
bit 1 top to bottom, and bit 2 across its diagonal."""
