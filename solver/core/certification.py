"""What an engine says of a puzzle."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from solver.core.profile import BY_GRADE, Profile

Record = dict[str, Any]
"""A puzzle as JSON, the form in which it is stored and exchanged."""

Certificate = list[dict[str, Any]]
"""The steps that solve a puzzle, as JSON. Each names its `round` and its `technique`."""


class Verdict(StrEnum):
    NO_GUESS = "no-guess"
    TRIVIAL = "trivial"
    NEEDS_GUESS = "needs-guess"
    NEEDS_SEARCH = "needs-search"
    AMBIGUOUS = "ambiguous"
    NO_SOLUTION = "no-solution"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Certification:
    verdict: Verdict
    profile: Profile | None = None
    """Set exactly when the verdict is no-guess."""
    certificate: Certificate = field(default_factory=list)
    stuck: str | None = None
    """The view at which logic stops, where it does."""
    solutions: tuple[str, ...] = ()
    """The finished views that were found: two of them for an ambiguous puzzle."""
    difficulty: int = 0
    """From 1 to 100, for a no-guess puzzle. A game that measures none leaves it to the grade."""
    patterns: int = 0
    """The mask of the game's patterns that a no-guess puzzle's rounds offer."""

    def __post_init__(self) -> None:
        if self.profile and not self.difficulty:
            object.__setattr__(self, "difficulty", BY_GRADE[self.profile.grade])


class Rejected(Exception):
    """The checker does not accept a certificate. The message names the step and the fault."""
