"""A nonogram: its row and column clues."""

from dataclasses import dataclass
from typing import Self

from solver.core.certification import Record
from solver.core.grid import Size, column_name
from solver.core.limits import MAX_SIDE, Refusal
from solver.core.records import list_of, size_of

FILLED = "#"
EMPTY = "x"
OPEN = "?"

Clue = tuple[int, ...]
"""The lengths of a line's blocks, in order."""


def clue_of(line: str) -> Clue:
    """The clue that a line's filled cells spell."""
    return tuple(map(len, line.replace(OPEN, " ").replace(EMPTY, " ").split()))


def _checked_clue(clue: object, line: str) -> Clue:
    if not isinstance(clue, list) or any(type(block) is not int for block in clue):
        raise Refusal(f"the clue of {line} must be a list of whole numbers")
    if clue == [0]:
        return ()
    if len(clue) > MAX_SIDE or not all(1 <= block <= MAX_SIDE for block in clue):
        raise Refusal(f"the clue of {line} must have up to {MAX_SIDE} blocks of 1 to {MAX_SIDE}")
    return tuple(clue)


@dataclass(frozen=True)
class Nonogram:
    row_clues: tuple[Clue, ...]
    column_clues: tuple[Clue, ...]

    @classmethod
    def from_record(cls, record: Record) -> Self:
        size = size_of(record)
        rows = enumerate(list_of(record, "row_clues", size.height))
        columns = enumerate(list_of(record, "column_clues", size.width))
        return cls(
            tuple(_checked_clue(clue, f"row {row + 1}") for row, clue in rows),
            tuple(_checked_clue(clue, f"column {column_name(column)}") for column, clue in columns),
        )

    @classmethod
    def from_picture(cls, size: Size, picture: str) -> Self:
        """The clues of a picture given as one character a cell, in reading order."""
        return cls(
            tuple(clue_of(row) for row in size.rows(picture)),
            tuple(clue_of(picture[column :: size.width]) for column in range(size.width)),
        )

    def record(self) -> Record:
        return {
            "kind": "nonogram",
            "width": self.size.width,
            "height": self.size.height,
            "row_clues": [list(clue) for clue in self.row_clues],
            "column_clues": [list(clue) for clue in self.column_clues],
        }

    @property
    def size(self) -> Size:
        return Size(len(self.column_clues), len(self.row_clues))

    @property
    def filled(self) -> int:
        return sum(map(sum, self.row_clues))
