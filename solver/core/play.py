"""The words in which every game is played and explained."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from solver.core.grid import Cell, Size
from solver.core.limits import Refusal

View = str
"""What the player sees: one character a cell, in reading order."""


class Move(NamedTuple):
    action: str
    row: int
    column: int

    def index_in(self, size: Size) -> int:
        if not size.holds(self.row, self.column):
            raise Refusal(f"[{self.row}, {self.column}] is not a cell of a {size} board")
        return self.row * size.width + self.column


class Outcome(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Link(NamedTuple):
    """What the board shows while one paragraph of a long reason is read."""

    clues: tuple[str, ...]
    cells: tuple[Cell, ...]
    marks: tuple[Move, ...]
    """Every supposed or derived mark that stands at this paragraph: pencilled in, not played."""


@dataclass(frozen=True)
class Hint:
    """One step, told in three stages: where to look, which technique, and why."""

    look: str
    technique: str | None
    """A technique's slug, or None when the hint points out a wrong mark."""
    reason: tuple[str, ...]
    """Short paragraphs, in order. A chain or a contradiction has one for each link."""
    clues: tuple[str, ...]
    """The clues it rests on, as people name them: `B2`, `counter`, `row 3`, `column B`."""
    cells: tuple[Cell, ...]
    """Other cells that the reason speaks of."""
    moves: tuple[Move, ...]
    """What follows from it."""
    patterns: tuple[str, ...] = ()
    """The slugs of the named patterns that the step shows."""
    links: tuple[Link, ...] = ()
    """One for each paragraph of a reason that is told a link at a time, and otherwise none."""


class Slip(NamedTuple):
    """A move that logic did not call for, such as a guess or a wrong mark."""

    move: int
    """Its place among the game's moves, from zero."""
    view: View
    """The board before it."""
    title: str
    remark: str
    instead: Hint | None
    """The step that was on offer, if any was."""
    gravity: float
    """From 0, for a guess that could not be avoided, to 1."""


@dataclass(frozen=True)
class Review:
    """A finished game, looked back on."""

    pure: bool
    """Whether every move that matters was provable when it was made."""
    figures: dict[str, str] = field(default_factory=dict)
    """The game's own measures of a win, by label."""
    remark: str = ""
    """What went wrong in a lost game."""
    missed: Hint | None = None
    """The safe move that was there instead."""
    judged: bool = True
    """False where the budget ran out before it was known whether the game was pure."""
