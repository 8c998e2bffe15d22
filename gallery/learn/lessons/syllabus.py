"""What each game's path has besides a step for each of its techniques."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from solver.core.profile import Tag
from solver.game import Game


@dataclass(frozen=True)
class Syllabus:
    essays: tuple[Tag, ...] = ()
    """Lessons that are not about one technique, and so have no drills and no board."""
    traits: Mapping[str, str] = field(default_factory=dict)
    """By technique, a trait without which a board may be won by another route."""


SYLLABUSES = {
    "minesweeper": Syllabus(
        essays=(
            Tag("frontier", "Along the frontier", "Where to look next, and what to try first."),
            Tag("probability", "Probability", "The best guess, when nothing is certain."),
        ),
        traits={"mine-count": "needs-counter"},
    ),
    "nonogram": Syllabus(
        essays=(Tag("frontier", "Along the frontier", "Which line to look at next, and why."),)
    ),
}


def syllabus_of(game: Game[Any]) -> Syllabus:
    return SYLLABUSES.get(game.slug, Syllabus())


def lessons_of(game: Game[Any]) -> tuple[Tag, ...]:
    return game.techniques + syllabus_of(game).essays
