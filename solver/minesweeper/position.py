"""A position: all that a player knows, with no layout behind it."""

from dataclasses import dataclass
from typing import Self

from solver.core.certification import Record
from solver.core.grid import Size, cell_name
from solver.core.limits import Refusal
from solver.core.play import View
from solver.core.records import list_of, required, size_of
from solver.minesweeper.puzzle import Minefield
from solver.minesweeper.rules import COVERED, FLAG

UNREVEALED = COVERED + FLAG
SYMBOLS = UNREVEALED + "012345678"


@dataclass(frozen=True)
class Position:
    """A view and the total of mines.

    It is well formed, but need not be consistent. A flag is a note, and proves nothing.
    """

    size: Size
    mines: int
    view: View

    def __post_init__(self) -> None:
        if type(self.mines) is not int or not 0 <= self.mines <= self.size.area:
            raise Refusal(f'"mines" must be a whole number from 0 to {self.size.area}')
        if len(self.view) != self.size.area:
            raise Refusal(f"a {self.size} view has {self.size.area} cells, not {len(self.view)}")
        if rest := self.view.lstrip(SYMBOLS):
            place = self.name(len(self.view) - len(rest))
            raise Refusal(f"{place} is {rest[0]!r}: write 0 to 8, H (covered) or F (flag)")

    @classmethod
    def from_record(cls, record: Record) -> Self:
        if record.get("kind", "minesweeper") != "minesweeper":
            raise Refusal('only Minesweeper has positions: "kind" must be "minesweeper"')
        size = size_of(record)
        rows = list_of(record, "view", size.height)
        for number, row in enumerate(rows, 1):
            if not isinstance(row, str) or len(row) != size.width:
                raise Refusal(f'row {number} of "view" must be {size.width} characters')
        return cls(size, required(record, "mines"), "".join(rows))

    @classmethod
    def of(cls, puzzle: Minefield, view: View) -> Self:
        """What the player of a puzzle knows."""
        return cls(puzzle.size, puzzle.mines, view)

    def record(self) -> Record:
        return {
            "kind": "minesweeper",
            "width": self.size.width,
            "height": self.size.height,
            "mines": self.mines,
            "view": self.size.rows(self.view),
        }

    @property
    def covered(self) -> list[int]:
        """The index of every cell that is not revealed, flagged or not."""
        return [index for index, symbol in enumerate(self.view) if symbol in UNREVEALED]

    def name(self, index: int) -> str:
        return cell_name(*divmod(index, self.size.width))
