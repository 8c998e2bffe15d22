"""The statements that colour adds to those of black and white, each with its sentence.

Here, and in the claims that both games make, what is said of a cell is a set of values.
"""

from dataclasses import dataclass

from solver.colour_nonogram.explain.naming import ColourLine
from solver.core.grid import column_name
from solver.core.phrases import listed
from solver.nonogram.explain.naming import counted


@dataclass(frozen=True)
class Touch:
    """A block and the next differ in colour."""

    block: int

    def words(self, line: ColourLine) -> str:
        pair = f"{line.block(self.block)} and {line.block(self.block + 1)}"
        return f"blocks of different colours may touch, so {pair} need no gap."


@dataclass(frozen=True)
class Apart:
    """A block and the next have one colour."""

    block: int

    def words(self, line: ColourLine) -> str:
        pair = f"{line.block(self.block)} and {line.block(self.block + 1)}"
        return f"{pair} have the same colour, so an empty cell must part them."


@dataclass(frozen=True)
class Takes:
    """These blocks lie within a room, and leave so many of its cells spare."""

    blocks: range
    room: range
    spare: int

    def words(self, line: ColourLine) -> str:
        room, need = line.span(self.room), len(self.room) - self.spare
        if len(self.blocks) == 1:
            subject = f"{line.block(self.blocks[0])} takes {counted(need)}"
        else:
            *rest, last = self.blocks
            terms = (f"{line.clue[block]} + {'a gap + ' * line.gap_after(block)}" for block in rest)
            total = f"{''.join(terms)}{line.clue[last]}"
            which = "the blocks" if len(self.blocks) == len(line.clue) else "the others"
            subject = f"{which} take {total} = {need} cells"
        if not self.spare:
            return f"{subject}, and {room} is all the room there is."
        return f"{subject} of the {len(self.room)} in {room}, which leaves {self.spare} spare."


@dataclass(frozen=True)
class Painted:
    """A block has one place, and is painted there."""

    block: int
    cells: range

    def words(self, line: ColourLine) -> str:
        return f"{line.block(self.block)} is finished, on {line.span(self.cells)}."


@dataclass(frozen=True)
class Lacks:
    """The lines that cross at these cells have no block of a colour."""

    colour: int
    cells: tuple[int, ...]

    def words(self, line: ColourLine) -> str:
        name = line.value_names[self.colour]
        kind = "column" if line.is_row else "row"
        if len(self.cells) > 3:
            where = f"the {kind}s through {line.names(self.cells)}"
            return f"{where} have no {name} in their clues, so those cells cannot be {name}."
        names = listed(column_name(at) if line.is_row else str(at + 1) for at in self.cells)
        subject = f"{kind} {names} has" if len(self.cells) == 1 else f"{kind}s {names} have"
        return f"{subject} no {name}, so {line.names(self.cells)} cannot be {name}."


@dataclass(frozen=True)
class HasNo:
    """The line itself has no block of these colours."""

    colours: tuple[int, ...]

    def words(self, line: ColourLine) -> str:
        return f"it has no {listed((line.value_names[each] for each in self.colours), 'or')}."


@dataclass(frozen=True)
class Leaves:
    """All the values that the line's placements give a cell."""

    cell: int
    values: int

    def words(self, line: ColourLine) -> str:
        return f"so, going by {line}, {line.name(self.cell)} is {line.value_name(self.values)}."


@dataclass(frozen=True)
class Agree:
    """The one value that a cell's row and its column both leave it, as a set."""

    cell: int
    values: int

    def words(self, line: ColourLine) -> str:
        return (
            f"only one choice suits both: {line.name(self.cell)} is {line.value_name(self.values)}."
        )


@dataclass(frozen=True)
class Advice:
    def words(self, line: ColourLine) -> str:
        return "note that on the board, for a later step to use."


@dataclass(frozen=True)
class Refuted:
    """A cell's value is in this set, since another has just been ruled out."""

    cell: int
    values: int

    def words(self, line: ColourLine) -> str:
        return f"so {line.name(self.cell)} is {line.value_name(self.values)}."


@dataclass(frozen=True)
class Mistake:
    """What the player marked a cell as breaks its line, or else some line further on."""

    cell: int
    values: int
    breaks_line: bool

    def words(self, line: ColourLine) -> str:
        name, fault = line.name(self.cell), "no picture fits all the clues in the end"
        if self.breaks_line:
            fault = f"{line} has no way to fit its clue {line.numbers}"
        return f"with {name} {line.value_name(self.values)}, {fault}. Clear {name}."
