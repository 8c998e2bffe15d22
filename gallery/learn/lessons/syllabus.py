"""Which lessons a game has, and what the catalogue holds for each of them."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.utils.functional import cached_property

from gallery.players.models import Player
from gallery.progress.standing import Standing
from puzzles.catalogue import Entry, Shelf
from puzzles.index.filters import Filters
from puzzles.index.order import Order
from puzzles.index.populations import Population
from puzzles.index.selection import Selection
from puzzles.models import Series
from solver.core.difficulty import EASIEST, HARDEST
from solver.core.limits import WEB_BUDGET
from solver.core.profile import Tag, mask_after, mask_of, tags_in
from solver.game import Game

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
    """The first step of its walkthrough that uses the technique, from 1, or 0 if not known."""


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

    def practice(self, technique: Tag) -> list[Use]:
        """The series with puzzles that use it, and nothing from a later lesson."""
        uses = (Use(shelf.series, len(self._fair(shelf, technique))) for shelf in self._shelves)
        return [use for use in uses if use.puzzles]

    def practice_query(self, technique: Tag) -> str:
        """The filters that show those puzzles on a wall, easiest first."""
        later = tags_in(mask_after(technique, self.game.techniques), self.game.techniques)
        choices = {"technique": technique.slug, "without": [tag.slug for tag in later]}
        return urlencode(choices | {"sort": Order.RISING.value}, doseq=True)

    def example(self, technique: Tag) -> Example | None:
        """One of the easiest practice puzzles of the smallest size, which uses it early."""
        for shelf in self._shelves:
            entries = shelf.entries(self._fair(shelf, technique)[:CANDIDATES])
            if examples := self._examples(entries, technique):
                return min(examples, key=lambda example: example.step)
        return None

    def find(self, technique: Tag, shape: str, number: int) -> Entry | None:
        """The puzzle at an address, if it is one on which to practise the technique."""
        for shelf in self._shelves:
            if shelf.series.shape == shape and (entry := shelf.entry(number)):
                return entry if number in self._fair(shelf, technique) else None
        return None

    def example_of(self, technique: Tag, entry: Entry) -> Example:
        steps = _techniques_by_step(self.game, entry.puzzle, WEB_BUDGET)
        return Example(entry, steps.index(technique.slug) + 1 if steps else 0)

    def another(self, technique: Tag, last: Entry | None, player: Player | None) -> Entry | None:
        """A practice puzzle that the player has not solved: a little harder than the last, or else
        the easiest of the next size, or else the easiest that is left."""
        shelves = self._shelves
        tries = [(shelf, EASIEST) for shelf in shelves]
        if last:
            place = [shelf.series for shelf in shelves].index(last.series)
            tries = [(shelves[place], last.difficulty + 1), *tries[place + 1 :], *tries]
        for shelf, least in tries:
            unsolved = self._fair(shelf, technique, least, Standing(shelf, player).unsolved)
            for entry in shelf.entries(unsolved[:2]):
                if not (last and entry.address == last.address):
                    return entry
        return None

    def _fair(
        self, shelf: Shelf, technique: Tag, least: int = EASIEST, among: Population | None = None
    ) -> Selection:
        """The puzzles that use a technique and nothing that is taught after it, easiest first."""
        filters = Filters(
            techniques=mask_of([technique.slug], self.game.techniques),
            without_techniques=mask_after(technique, self.game.techniques),
            difficulty=(least, HARDEST),
        )
        return shelf.select(filters, among, order=Order.RISING)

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
def _techniques_by_step(
    game: Game[Any], puzzle: Any, budget: int = WEB_BUDGET // CANDIDATES
) -> tuple[str, ...]:
    """The technique of each step, or none for a puzzle that is too costly to be an example."""
    certificate = game.engine.certify(puzzle, budget).certificate
    return tuple(step["technique"] for step in certificate)
