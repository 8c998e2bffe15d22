"""How hints name lines, cells and blocks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from solver.core.grid import Cell, cell_name, column_name
from solver.core.phrases import listed
from solver.nonogram.engine.steps import VALUE_NAMES, Settled
from solver.nonogram.puzzle import Clue, Nonogram

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def counted(count: int, noun: str = "cell") -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def runs(positions: Iterable[int]) -> list[range]:
    """Positions, grouped where they follow one another."""
    found: list[range] = []
    for position in sorted(positions):
        start = found.pop().start if found and found[-1].stop == position else position
        found.append(range(start, position + 1))
    return found


def by_value(cells: Settled) -> list[tuple[int, list[int]]]:
    """Each value with its cells, and the empty ones last."""
    values = sorted(set(cells.values()), reverse=True)
    return [(value, [at for at in cells if cells[at] == value]) for value in values]


def ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    suffix = "th" if number // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


@dataclass(frozen=True)
class Line:
    is_row: bool
    index: int
    clue: Clue
    length: int

    @classmethod
    def numbered(cls, puzzle: Nonogram, number: int) -> Self:
        """The line that a board knows by this number."""
        width, height = puzzle.size
        if number < height:
            return cls(True, number, puzzle.row_clues[number], width)
        return cls(False, number - height, puzzle.column_clues[number - height], height)

    def __str__(self) -> str:
        return f"row {self.index + 1}" if self.is_row else f"column {column_name(self.index)}"

    @property
    def kind(self) -> str:
        return "row" if self.is_row else "column"

    @property
    def directions(self) -> tuple[str, str]:
        return ("left", "right") if self.is_row else ("up", "down")

    @property
    def numbers(self) -> str:
        return " ".join(map(str, self.clue)) or "0"

    def cell(self, position: int) -> Cell:
        return (self.index, position) if self.is_row else (position, self.index)

    def name(self, position: int) -> str:
        return cell_name(*self.cell(position))

    def span(self, cells: range) -> str:
        """One cell, or the first and last of several."""
        return self.name(cells[0]) + (f"–{self.name(cells[-1])}" if len(cells) > 1 else "")

    def way(self, step: int) -> str:
        """`left` or `up` for a step back along the line, and `right` or `down` for one on."""
        return self.directions[step > 0]

    def barrier(self, position: int) -> str:
        """A cross, or the edge that lies just off either end."""
        if 0 <= position < self.length:
            return f"the cross at {self.name(position)}"
        edges = ("left", "right") if self.is_row else ("top", "bottom")
        return f"the {edges[position > 0]} edge"

    def piece(self, cells: range) -> str:
        return f"the filled {'cell' if len(cells) == 1 else 'run'} {self.span(cells)}"

    def names(self, positions: Iterable[int]) -> str:
        """Cells in a list, with three or more in a row given as a span."""
        return listed(
            name
            for run in runs(positions)
            for name in ([self.span(run)] if len(run) > 2 else map(self.name, run))
        )

    def value_name(self, value: int) -> str:
        return VALUE_NAMES[value]

    def are(self, positions: Sequence[int], value: int) -> str:
        """`A2 and B2 are filled`."""
        verb = "is" if len(positions) == 1 else "are"
        return f"{self.names(positions)} {verb} {self.value_name(value)}"

    def values(self, cells: Settled) -> str:
        """`A2 filled and B2 empty`."""
        parts = [f"{self.names(at)} {self.value_name(value)}" for value, at in by_value(cells)]
        return (", and " if len(cells) > 2 else " and ").join(parts)

    def block(self, index: int) -> str:
        """`the 3`, or `the second 3` where the clue has several."""
        length = self.clue[index]
        if self.clue.count(length) == 1:
            return f"the {length}"
        return f"the {ordinal(self.clue[: index + 1].count(length))} {length}"
