"""The small pieces of English that hints are made of."""

from collections.abc import Collection
from dataclasses import dataclass

from solver.minesweeper.explain.bounds import COUNTER
from solver.minesweeper.position import Position
from solver.phrases import listed, spelled

MOST_NAMED = 8


def counted(count: int, noun: str) -> str:
    return f"{spelled(count)} {noun}{'' if count == 1 else 's'}"


def be(count: int) -> str:
    return "is" if count == 1 else "are"


@dataclass(frozen=True)
class Namer:
    position: Position

    def clue(self, clue: int) -> str:
        if clue == COUNTER:
            return "the mine counter"
        return f"the {self.position.view[clue]} at {self.position.name(clue)}"

    def cells(self, cells: Collection[int], conjunction: str = "and") -> str:
        """No number touches too many cells to name, so a longer list is what the counter leaves."""
        if len(cells) > MOST_NAMED:
            return f"the other {len(cells)} covered cells"
        return listed(map(self.position.name, sorted(cells)), conjunction)

    def group(self, cells: Collection[int]) -> str:
        return f"({', '.join(map(self.position.name, sorted(cells)))})"

    def place(self, mines: int, cells: Collection[int]) -> str:
        """Where some mines lie: "in C1 or C2", or "among C1, C2 and C3"."""
        if len(cells) > mines > 1 or len(cells) > MOST_NAMED:
            return f"among {self.cells(cells)}"
        return f"in {self.cells(cells, 'or' if mines == 1 else 'and')}"

    def verdict(self, cells: Collection[int], is_mine: bool, *, supposed: bool = False) -> str:
        verb = "would be" if supposed else be(len(cells))
        value = "safe" if not is_mine else "a mine" if len(cells) == 1 else "mines"
        return f"{self.cells(cells)} {verb} {value}"
