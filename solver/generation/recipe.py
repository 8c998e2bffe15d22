"""What a generator is asked for, and what it gives."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.core.profile import BY_GRADE, Grade, Profile


class Shape(NamedTuple):
    """What the puzzles of a series share: `5x5`, or `30x16-99` where the mines are fixed."""

    size: Size
    mines: int | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"([^-]+)(?:-([0-9]{1,9}))?", text)
        if not match:
            raise Refusal(f"{text!r} is not a series: write 5x5, or 30x16-99 with the mines")
        return cls(Size.parse(match[1]), int(match[2]) if match[2] else None)

    def __str__(self) -> str:
        return str(self.size) if self.mines is None else f"{self.size}-{self.mines}"


@dataclass(frozen=True)
class Recipe:
    shape: Shape
    grade: Grade | None = None
    technique: str | None = None
    pattern: str | None = None


@dataclass(slots=True)
class Generated:
    record: Record
    """The puzzle, with any keys that tell how it was made."""
    profile: Profile
    difficulty: int = 0
    """As in a certification."""
    patterns: int = 0

    def __post_init__(self) -> None:
        self.difficulty = self.difficulty or BY_GRADE[self.profile.grade]


@dataclass(frozen=True)
class Shard:
    """A fixed amount of a generator's work: a pure function of its recipe and its seed."""

    puzzles: list[Generated] = field(default_factory=list)
    attempts: int = 0
    """How many boards were tried."""
    nodes: int = 0
    """The work done, in the unit of budgets."""


class Table(NamedTuple):
    """A shard in columns, from which its puzzles can be written without an object for each."""

    records: list[bytes]
    """As compact JSON, less the closing brace."""
    least_copies: list[bytes]
    codes: list[int]
    """Those of the profiles."""
    difficulties: list[int]
    patterns: list[int]
    attempts: int = 0
    nodes: int = 0
