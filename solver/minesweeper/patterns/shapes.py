"""What a step looks like to a player.

reads     What a number shows, less its proved mines.
sees      The covered cells around a number that are not yet proved.
shape     A step's numbers, what they read and what they see, up to moving, turning and mirroring.
sighting  A shape as it is met on a board, with the few facts around it that some names rest on.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple, Self

from solver.core.grid import Cell

MANY = 5
"""No pattern tells a step of so many numbers from a longer one."""


def touch(first: Cell, second: Cell) -> bool:
    """Whether two cells share a side or a corner."""
    return max(abs(first[0] - second[0]), abs(first[1] - second[1])) == 1


def share_a_side(first: Cell, second: Cell) -> bool:
    return abs(first[0] - second[0]) + abs(first[1] - second[1]) == 1


class Number(NamedTuple):
    cell: Cell
    reads: int
    sees: frozenset[Cell]


@dataclass(frozen=True)
class StepShape:
    numbers: tuple[Number, ...]
    """In rising order of what they read, and then in falling order of how many cells they see."""

    @classmethod
    def of(cls, numbers: Iterable[Number]) -> Self:
        return cls(tuple(sorted(numbers, key=lambda n: (n.reads, -len(n.sees), n.cell))))

    @classmethod
    def from_drawing(cls, drawing: str) -> Self:
        """Read rows parted by `/`: a digit is what a number reads, and `.` plays no part."""
        signs = {
            (row, column): sign
            for row, line in enumerate(drawing.split("/"))
            for column, sign in enumerate(line)
        }
        covered = [cell for cell, sign in signs.items() if sign in "Hsm"]
        return cls.of(
            Number(cell, int(sign), frozenset(near for near in covered if touch(cell, near)))
            for cell, sign in signs.items()
            if sign.isdigit()
        )

    @cached_property
    def reads(self) -> tuple[int, ...]:
        return tuple(number.reads for number in self.numbers)

    @cached_property
    def shared(self) -> frozenset[Cell]:
        """The cells that every number sees."""
        return frozenset.intersection(*(number.sees for number in self.numbers))

    @cached_property
    def pools(self) -> dict[tuple[int, ...], list[Cell]]:
        """The covered cells, by the places in `numbers` of the numbers that see them."""
        pools = defaultdict(list)
        for cell in sorted(frozenset().union(*(number.sees for number in self.numbers))):
            pools[tuple(at for at, n in enumerate(self.numbers) if cell in n.sees)].append(cell)
        return dict(pools)

    @cached_property
    def settled(self) -> dict[Cell, bool]:
        """Whether each cell that the numbers settle is a mine."""
        fitting = [
            counts
            for counts in product(*(range(len(cells) + 1) for cells in self.pools.values()))
            if all(
                sum(n for n, seen_by in zip(counts, self.pools, strict=True) if at in seen_by)
                == reads
                for at, reads in enumerate(self.reads)
            )
        ]
        return {
            cell: counts[0] > 0
            for cells, counts in zip(self.pools.values(), zip(*fitting, strict=True), strict=False)
            if set(counts) in ({0}, {len(cells)})
            for cell in cells
        }

    @cached_property
    def drawing(self) -> str:
        """The one drawing of this shape, however it lies: `s` is proved safe, and `m` a mine.

        Of the eight ways to turn and mirror it, this is a wide one with its numbers low and left.
        """
        signs = {cell: "H" for cells in self.pools.values() for cell in cells}
        signs |= {cell: "m" if is_mine else "s" for cell, is_mine in self.settled.items()}
        signs |= {number.cell: str(number.reads) for number in self.numbers}
        down, across = (range(min(line), max(line) + 1) for line in zip(*signs, strict=True))
        rows = ["".join(signs.get((row, column), ".") for column in across) for row in down]
        return "/".join(min(_turned_and_mirrored(rows), key=_awkwardness))


def _turned_and_mirrored(rows: list[str]) -> Iterator[list[str]]:
    for grid in (rows, ["".join(column) for column in zip(*rows, strict=True)]):
        for flipped in (grid, grid[::-1]):
            yield flipped
            yield [row[::-1] for row in flipped]


def _awkwardness(rows: list[str]) -> tuple[int, int, str, list[str]]:
    numbers = [(row, sign) for row, line in enumerate(rows) for sign in line if sign.isdigit()]
    return len(rows), -sum(row for row, _ in numbers), "".join(n for _, n in numbers), rows


@dataclass(frozen=True)
class Sighting:
    size: int
    """How many numbers the step has, counted up to MANY. It is 0 for any step with the counter."""
    shape: StepShape = StepShape(())
    """Empty for a step with the counter, or of MANY numbers."""
    run: tuple[int, ...] = ()
    """What a line of numbers reads, where a pair begins a 1-2-1 or a 1-2-2-1."""
    reduced: bool = False
    """Whether either number of a pair shows more than it reads."""
    run_reduced: bool = False
    """Whether any number of its run does."""
    settles_seen: bool = False
    """Whether a step with the counter settles a cell that some number on the board sees."""
    settles_unseen: bool = False
    """Whether it settles a cell that none sees."""
