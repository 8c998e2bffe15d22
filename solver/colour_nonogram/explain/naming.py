"""How hints name the blocks of a line in colour, and the sets of values of its cells."""

from dataclasses import dataclass
from typing import Self

from solver.colour_nonogram.puzzle import ColourNonogram
from solver.colour_nonogram.rules import RULE_OUT, SETTLE, members
from solver.core.palette import names_of
from solver.core.phrases import listed
from solver.nonogram.explain.naming import Line, ordinal


def phrase(puzzle: ColourNonogram, action: str) -> str:
    names = ("empty", *names_of(puzzle.colours))
    if action in RULE_OUT:
        return f"note {{}} as not {names[RULE_OUT.index(action)]}"
    return f"paint {{}} {names[SETTLE.index(action)]}" if action in SETTLE[1:] else f"{action} {{}}"


@dataclass(frozen=True)
class ColourLine(Line):
    """What it says of a cell is a set, in which the cell's value lies."""

    colours: tuple[int, ...]
    """Those of its blocks, whose lengths are `clue`."""
    value_names: tuple[str, ...]

    @classmethod
    def of(cls, puzzle: ColourNonogram, number: int) -> Self:
        (width, height), clue = puzzle.size, puzzle.clues[number]
        return cls(
            number < height,
            number if number < height else number - height,
            tuple(length for length, _ in clue),
            width if number < height else height,
            tuple(colour for _, colour in clue),
            ("empty", *names_of(puzzle.colours)),
        )

    @property
    def numbers(self) -> str:
        blocks = zip(self.clue, self.colours, strict=True)
        return ", ".join(f"{length} {self.value_names[colour]}" for length, colour in blocks) or "0"

    def gap_after(self, block: int) -> int:
        return int(self.colours[block + 1 : block + 2] == (self.colours[block],))

    def value_name(self, value: int) -> str:
        """`red`, `red or empty`, or `not blue` where that is shorter."""
        others = (1 << len(self.value_names)) - 1 & ~value
        is_short = value.bit_count() == 1 or value.bit_count() < others.bit_count()
        values = sorted(members(value if is_short else others), key=lambda each: each == 0)
        return ("" if is_short else "not ") + listed((self.value_names[v] for v in values), "or")

    def block(self, index: int) -> str:
        """`the red 3`, or `the second red 3` where the clue has several."""
        blocks = list(zip(self.clue, self.colours, strict=True))
        name = f"{self.value_names[self.colours[index]]} {self.clue[index]}"
        if blocks.count(blocks[index]) == 1:
            return f"the {name}"
        return f"the {ordinal(blocks[: index + 1].count(blocks[index]))} {name}"
