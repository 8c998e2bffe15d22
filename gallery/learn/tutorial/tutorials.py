"""Each game's first puzzle, and the few words about it that the solver's hints do not have."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.functional import cached_property

from gallery.play.attempts import Subject
from solver.core.certification import Record
from solver.game import Game
from solver.games import game_of


class Control(NamedTuple):
    """How a player makes one kind of move."""

    order: str
    """What to do, with {} for the cells."""
    mouse: str
    touch: str


@dataclass(frozen=True, kw_only=True)
class Tutorial:
    record: Record
    """A puzzle whose every step rests on one clue."""
    pitch: str
    rules: str
    controls: Mapping[str, Control]
    """By action."""
    undo: str
    """The action that takes a wrong mark away."""
    moral: str
    """What the player has learnt by the end."""

    def __str__(self) -> str:
        return f"Your first {self.game.name}"

    def get_absolute_url(self) -> str:
        return reverse("tutorial", args=[self.game.slug])

    @property
    def game(self) -> Game[Any]:
        return game_of(self.record)

    @cached_property
    def puzzle(self) -> Any:
        return self.game.read(self.record)

    @property
    def subject(self) -> Subject:
        return Subject(f"start/{self.game.slug}", self.game, self.puzzle, guided=True)


_MINESWEEPER = Tutorial(
    record={
        "kind": "minesweeper",
        "width": 5,
        "height": 5,
        "rows": [".....", ".....", "...*.", "*....", "..*.."],
        "start": [0, 0],
    },
    pitch="Find three mines by counting.",
    rules="A number counts the mines that touch it, corners too. Reveal all but the mines.",
    controls={
        "flag": Control("Flag {}.", "Click with Flag, or right-click.", "Tap with Flag chosen."),
        "reveal": Control("Reveal {}.", "Click with Reveal.", "Tap with Reveal chosen."),
        "unflag": Control("Unflag {}.", "Right-click it.", "Tap it with Flag chosen."),
    },
    undo="unflag",
    moral="Two questions solve every easy board: does a number need all of its covered cells, "
    "or does it have all of its mines?",
)

_NONOGRAM = Tutorial(
    record={
        "kind": "nonogram",
        "width": 5,
        "height": 5,
        "row_clues": [[1, 1], [5], [5], [3], [1]],
        "column_clues": [[2], [4], [4], [4], [2]],
    },
    pitch="Turn numbers into a picture.",
    rules="A clue gives the lengths of its line’s filled blocks, in order, with gaps between them.",
    controls={
        "fill": Control("Fill {}.", "Click or drag with Fill.", "Tap or drag with Fill chosen."),
        "cross": Control("Cross out {}.", "Click with Cross.", "Tap with Cross chosen."),
        "clear": Control(
            "Clear {}.", "Press Undo, or mark it again.", "Press Undo, or mark it again."
        ),
    },
    undo="clear",
    moral="Begin with the longest clues, and cross out what must be empty. "
    "Each mark in a row tells you something about a column.",
)

TUTORIALS = {tutorial.game.slug: tutorial for tutorial in (_MINESWEEPER, _NONOGRAM)}
"""By game. A game need not have one."""
