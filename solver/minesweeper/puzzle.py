"""A Minesweeper puzzle: a mine layout and a start."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

from solver.core.certification import Record
from solver.core.grid import Cell, Size, cell_name
from solver.core.limits import Refusal
from solver.core.records import list_of, size_of

MINE = "*"
SAFE = "."


@lru_cache(maxsize=32)
def neighbours_in(size: Size) -> tuple[tuple[int, ...], ...]:
    """For each cell's index, the indexes of the cells that touch it."""
    return tuple(
        tuple(
            near_row * size.width + near_column
            for near_row in (row - 1, row, row + 1)
            for near_column in (column - 1, column, column + 1)
            if size.holds(near_row, near_column) and (near_row, near_column) != (row, column)
        )
        for row in range(size.height)
        for column in range(size.width)
    )


@dataclass(frozen=True)
class Minefield:
    size: Size
    layout: str
    """MINE or SAFE for each cell, in reading order."""
    start: Cell

    @classmethod
    def from_record(cls, record: Record) -> Self:
        size = size_of(record)
        rows = list_of(record, "rows", size.height)
        for number, row in enumerate(rows, 1):
            if not isinstance(row, str) or len(row) != size.width or row.strip(MINE + SAFE):
                raise Refusal(f'row {number} must be {size.width} characters, each "." or "*"')
        row, column = list_of(record, "start", 2)
        if type(row) is not int or type(column) is not int or not size.holds(row, column):
            raise Refusal(f'"start" must be the [row, column] of a cell of the {size} grid')
        if rows[row][column] == MINE:
            raise Refusal(f"the start, {cell_name(row, column)}, is a mine")
        return cls(size, "".join(rows), (row, column))

    @classmethod
    def placeholder(cls, size: Size, mines: int) -> Self:
        """Stands for a board of which only the size and the total of mines are known."""
        return cls(size, (MINE * mines).rjust(size.area, SAFE), (0, 0))

    def record(self) -> Record:
        return {
            "kind": "minesweeper",
            "width": self.size.width,
            "height": self.size.height,
            "rows": self.size.rows(self.layout),
            "start": list(self.start),
        }

    @property
    def mines(self) -> int:
        return self.layout.count(MINE)

    @property
    def start_index(self) -> int:
        return self.start[0] * self.size.width + self.start[1]

    @cached_property
    def numbers(self) -> str:
        """What each cell shows when it is revealed: its digit, or MINE."""
        counts = [0] * self.size.area
        for cell, around in zip(self.layout, neighbours_in(self.size), strict=True):
            if cell == MINE:
                for near in around:
                    counts[near] += 1
        return "".join(
            MINE if cell == MINE else "012345678"[count]
            for cell, count in zip(self.layout, counts, strict=True)
        )

    def cascade(self, index: int) -> set[int]:
        """The cells that revealing this one shows."""
        numbers, neighbours = self.numbers, neighbours_in(self.size)
        shown, pending = {index}, [index]
        while pending:
            cell = pending.pop()
            if numbers[cell] == "0":
                fresh = [near for near in neighbours[cell] if near not in shown]
                shown.update(fresh)
                pending += fresh
        return shown

    def openings(self) -> Iterator[tuple[Cell, set[int]]]:
        """Each opening's first cell and all that it shows, in reading order."""
        seen: set[int] = set()
        for index, number in enumerate(self.numbers):
            if number == "0" and index not in seen:
                shown = self.cascade(index)
                seen |= shown
                yield divmod(index, self.size.width), shown

    def normalised(self) -> Self:
        """The same puzzle as the catalogue lists it: started on its opening's first cell."""
        if self.numbers[self.start_index] != "0":
            raise Refusal(f"the start, {cell_name(*self.start)}, is a number and not an opening")
        first = min(cell for cell in self.cascade(self.start_index) if self.numbers[cell] == "0")
        return replace(self, start=divmod(first, self.size.width))

    @cached_property
    def three_bv(self) -> int:
        """The fewest reveals that clear the board: one an opening, and one each other number."""
        openings = [shown for _, shown in self.openings()]
        return len(openings) + self.size.area - self.mines - len(set().union(*openings))
