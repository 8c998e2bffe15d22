"""The small pieces of English that hints are made of."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from solver.core.grid import Cell
from solver.core.phrases import listed, spelled
from solver.minesweeper.explain.bounds import COUNTER
from solver.minesweeper.position import Position

MOST_NAMED = 8
MOST_POINTED_AT = 4


def counted(count: int, noun: str) -> str:
    return f"{spelled(count)} {noun}{'' if count == 1 else 's'}"


def be(count: int) -> str:
    return "is" if count == 1 else "are"


def percent(chance: Fraction) -> str:
    """A chance that is neither 0 nor 1, and must not be rounded to either."""
    rounded = round(100 * chance)
    return {0: "under 1%", 100: "over 99%"}.get(rounded, f"{rounded}%")


@dataclass(frozen=True)
class Namer:
    position: Position

    def clue(self, clue: int) -> str:
        if clue == COUNTER:
            return "the mine counter"
        return f"the {self.position.view[clue]} at {self.position.name(clue)}"

    def clues(self, clues: Collection[int]) -> str:
        numbers = sorted(set(clues) - {COUNTER})
        named = [self.clue(clue) for clue in numbers]
        if len(numbers) > MOST_POINTED_AT:
            named = [f"the numbers at {listed(map(self.position.name, numbers))}"]
        return listed([self.clue(COUNTER)] * (COUNTER in clues) + named)

    def sights(self, clues: Collection[int]) -> str:
        """Where a hint says to look."""
        if (count := len(set(clues) - {COUNTER})) <= MOST_NAMED:
            return self.clues(clues)
        numbers = f"the {spelled(count)} highlighted numbers"
        return listed([self.clue(COUNTER)] * (COUNTER in clues) + [numbers])

    def cited(self, clues: Collection[int]) -> tuple[str, ...]:
        """Clues as a board knows them."""
        return tuple("counter" if c == COUNTER else self.position.name(c) for c in sorted(clues))

    def cell(self, index: int) -> Cell:
        return divmod(index, self.position.size.width)

    def all_of(self, cells: Collection[int]) -> str:
        """Every cell by name. A long list gives those that run along a row as a span."""
        if len(cells) <= MOST_NAMED:
            return self.cells(cells)
        name, width = self.position.name, self.position.size.width
        spans: list[range] = []
        for cell in sorted(cells):
            joins = spans and spans[-1].stop == cell and cell % width
            spans.append(range(spans.pop().start if joins else cell, cell + 1))
        return listed(name(s[0]) + f"–{name(s[-1])}" * (len(s) > 1) for s in spans)

    def cells(self, cells: Collection[int], conjunction: str = "and") -> str:
        """Some cells by name.

        No number touches too many cells to name, so a longer list is what the counter leaves.
        """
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
