"""The statements that only the reason for a loss makes, each with its sentence."""

from dataclasses import dataclass
from fractions import Fraction

from solver.minesweeper.explain.naming import Namer, counted, percent

Cells = frozenset[int]


@dataclass(frozen=True)
class Chorded:
    """A chord opens a number's other cells whether or not its flags are right."""

    clue: int
    wrong: Cells
    opened: Cells

    def words(self, names: Namer) -> str:
        return (
            f"your chord on {names.clue(self.clue)} trusted {self.flags(names)},"
            f" and opened {names.cells(self.opened)}."
        )

    def flags(self, names: Namer) -> str:
        flags = "a wrong flag" if len(self.wrong) == 1 else "wrong flags"
        return f"{flags} at {names.cells(self.wrong)}"


@dataclass(frozen=True)
class SupposeSafe:
    cells: Cells

    def words(self, names: Namer) -> str:
        return f"suppose that {names.cells(self.cells)} are {_all(self.cells)} safe."


@dataclass(frozen=True)
class NotAllSafe:
    """The last supposition met a conflict."""

    cells: Cells

    def words(self, names: Namer) -> str:
        return f"so {names.cells(self.cells)} cannot {_all(self.cells)} be safe."


@dataclass(frozen=True)
class Always:
    """Stands for a proof that is too long to find."""

    cells: Cells

    def words(self, names: Namer) -> str:
        return (
            f"every layout that fits the board has a mine {names.place(1, self.cells)}."
            " The argument for that is too long to give here."
        )


@dataclass(frozen=True)
class Hit:
    mines: Cells

    def words(self, names: Namer) -> str:
        mines = "mine" if len(self.mines) == 1 else "mines"
        return f"you opened the {mines} at {names.cells(self.mines)}, and that lost the game."


@dataclass(frozen=True)
class CouldKill:
    """A whole layout that fits the position, and has a mine in the cell."""

    cell: int
    layout: Cells

    def words(self, names: Namer) -> str:
        return (
            f"{names.verdict([self.cell], True)} in the layout that the dots show."
            f" It has {counted(len(self.layout), 'mine')}, and fits every number."
        )


@dataclass(frozen=True)
class CouldSpare:
    """The last layout with some mines moved, so that the cells are safe."""

    cells: Cells
    gone: Cells
    come: Cells

    def words(self, names: Namer) -> str:
        mines = "mine" if len(self.gone) == 1 else "mines"
        return (
            f"{names.verdict(self.cells, False)} if you move the {mines} at"
            f" {names.all_of(self.gone)} to {names.all_of(self.come)}."
            " That fits every number too, so you could not tell."
        )


@dataclass(frozen=True)
class Safest:
    """No cell is provably safe, and none has a smaller chance of a mine than this one."""

    cell: int
    chance: Fraction
    was_played: bool

    def words(self, names: Namer) -> str:
        name, risk = names.cells([self.cell]), percent(self.chance)
        if self.was_played:
            return f"no cell was safer than {name}, at {risk}. It was bad luck."
        return f"the safest was {name}, at {risk}."


@dataclass(frozen=True)
class Forgiven:
    """The cell is not provably a mine, and the rules would have spared a click on it."""

    cell: int

    def words(self, names: Namer) -> str:
        name = names.cells([self.cell])
        return f"these rules would have spared any cell that could be safe, such as {name}."


def _all(cells: Cells) -> str:
    return "both" if len(cells) == 2 else "all"
