"""Which lessons a game has, and what the catalogue holds for each of them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from puzzles.catalogue import Entry, Shelf
from puzzles.index.filters import Filters
from puzzles.models import Series
from solver.game import Game
from solver.limits import WEB_BUDGET
from solver.profile import Tag, mask_after, mask_of

ESSAYS = {
    "minesweeper": (
        Tag("frontier", "Along the frontier", "Where to look next, and what to try first."),
        Tag("probability", "Probability", "How to find the best guess when nothing is certain."),
    ),
    "nonogram": (Tag("frontier", "Along the frontier", "Which line to look at next, and why."),),
}
"""Lessons that are not about one technique."""

CANDIDATES = 40
"""How many puzzles are compared to find an example."""


class Use(NamedTuple):
    """How many puzzles of a series use a technique."""

    series: Series
    puzzles: int


class Example(NamedTuple):
    entry: Entry
    step: int
    """The first step of its walkthrough that uses the technique, from 1."""


@dataclass(frozen=True)
class Syllabus:
    game: Game[Any]

    @property
    def essays(self) -> tuple[Tag, ...]:
        return ESSAYS.get(self.game.slug, ())

    @property
    def lessons(self) -> tuple[Tag, ...]:
        return self.game.techniques + self.essays

    @property
    def totals(self) -> list[tuple[Tag, int]]:
        return [(tag, sum(use.puzzles for use in self.uses(tag))) for tag in self.game.techniques]

    def uses(self, technique: Tag) -> list[Use]:
        """The series in which it occurs, smallest boards first."""
        uses = (Use(series, counts[technique][0]) for series, counts in self._counts.items())
        return [use for use in uses if use.puzzles]

    def example(self, technique: Tag) -> Example | None:
        """A small puzzle that uses it early and, where there is one, uses nothing harder."""
        bit = mask_of([technique.slug], self.game.techniques)
        harder = mask_after(technique, self.game.techniques)
        for shelf in self._shelves:
            for banned in (harder, 0):
                numbers = shelf.select(Filters(techniques=bit, without_techniques=banned))
                if examples := self._examples(shelf.entries(numbers[:CANDIDATES]), technique):
                    return min(examples, key=lambda example: example.step)
        return None

    def _examples(self, entries: list[Entry], technique: Tag) -> list[Example]:
        return [
            Example(entry, steps.index(technique.slug) + 1)
            for entry in entries
            if technique.slug in (steps := _techniques_by_step(self.game, entry.puzzle))
        ]

    @cached_property
    def _shelves(self) -> list[Shelf]:
        return [Shelf(series) for series in Series.objects.filter(kind=self.game.slug).in_order()]

    @cached_property
    def _counts(self) -> dict[Series, dict[Tag, tuple[int, int]]]:
        techniques = self.game.techniques
        return {
            shelf.series: Filters().counts_by_tag(shelf.visible(), "techniques", techniques)
            for shelf in self._shelves
        }


@lru_cache(maxsize=1024)
def _techniques_by_step(game: Game[Any], puzzle: Any) -> tuple[str, ...]:
    """Empty for a puzzle that is too costly to be an example."""
    certificate = game.certify(puzzle, WEB_BUDGET // CANDIDATES).certificate
    return tuple(step["technique"] for step in certificate)
