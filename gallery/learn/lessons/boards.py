"""The real board of a step: one that turns on its technique, and whose hints say so."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, product
from operator import itemgetter
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.utils.functional import cached_property

from gallery.learn.lessons.syllabus import syllabus_of
from gallery.learn.training.choosing import unhelped
from gallery.players.models import Player
from gallery.progress.standing import Standing
from gallery.site.solver_pool import in_pool
from puzzles.catalogue import Entry, Shelf
from puzzles.index.filters import Filters
from puzzles.index.order import Order
from puzzles.models import Series
from solver.core.limits import WEB_BUDGET, OutOfBudget
from solver.core.play import Outcome
from solver.core.profile import Tag, mask_after, mask_of, tags_in
from solver.game import Game

CELLS_A_SERIES, CELLS_IN_ALL = 2000, 8000
"""How much of the catalogue one request may try out."""
FEWEST_HINTS = 4
"""A board that is over sooner is no more than a drill."""


class Board(NamedTuple):
    entry: Entry
    hint: int
    """Which of its hints is the first on the technique, from 1."""
    later: list[Tag]
    """What it needs from later steps. Only a small catalogue has to offer such a board."""

    @property
    def place(self) -> str:
        """Its address within its game, such as `5x5/1234`."""
        return f"{self.entry.series.shape}/{self.entry.number}"


class Wall(NamedTuple):
    series: Series
    puzzles: int
    url: str


@dataclass(frozen=True)
class Boards:
    """Those of one technique, from whatever series its game has."""

    game: Game[Any]
    technique: Tag

    def for_player(self, player: Player | None, after: Entry | None = None) -> Board | None:
        """The first that the player could still win unaided."""
        cells = 0
        for entry in self._candidates(player, after):
            if board := self.board_of(entry):
                return board
            if (cells := cells + entry.puzzle.size.area) > CELLS_IN_ALL:
                break
        return None

    def entry_at(self, shape: str, number: int) -> Entry | None:
        shelf = next((shelf for shelf in self._shelves if shelf.series.shape == shape), None)
        return shelf.entry(number) if shelf and number in shelf.select(self._using) else None

    def board_of(self, entry: Entry) -> Board | None:
        """None unless the technique is the one way on, and the hints keep to what it needs."""
        slug, techniques = self.technique.slug, self.game.techniques
        hints = _cached_hints(self.game, entry.puzzle, slug)
        hardest = mask_after(entry.techniques[-1], techniques)
        if slug not in hints or len(hints) < FEWEST_HINTS or mask_of(hints, techniques) & hardest:
            return None
        used = entry.profile.techniques | mask_of(hints, techniques)
        later = used & mask_after(self.technique, techniques)
        return Board(entry, hints.index(slug) + 1, tags_in(later, techniques))

    def walls(self) -> list[Wall]:
        """Each series's puzzles that use the technique and nothing later, easiest first."""
        techniques, slug = self.game.techniques, self.technique.slug
        later = mask_after(self.technique, techniques)
        fair = Filters(techniques=mask_of([slug], techniques), without_techniques=later)
        without = [tag.slug for tag in tags_in(later, techniques)]
        choices = {"technique": slug, "without": without, "sort": Order.RISING.value}
        query = urlencode(choices, doseq=True)
        return [
            Wall(shelf.series, count, f"{shelf.series.get_absolute_url()}?{query}")
            for shelf in self._shelves
            if (count := len(shelf.select(fair)))
        ]

    def _candidates(self, player: Player | None, after: Entry | None) -> Iterator[Entry]:
        """Those that need least from later steps come first, and of those the smallest."""
        techniques = self.game.techniques
        standings = [(shelf, Standing(shelf, player).unsolved) for shelf in self._shelves]
        unsolved = [(band, among) for shelf, among in standings for band in shelf.by_size()]
        ceilings = techniques[techniques.index(self.technique) :]
        for ceiling, (shelf, among) in product(ceilings, unsolved):
            filters = replace(
                self._using,
                techniques=mask_of([self.technique.slug, ceiling.slug], techniques),
                without_techniques=mask_after(ceiling, techniques),
            )
            selection, series = shelf.select(filters, among, order=Order.RISING), shelf.series
            last = after.number if after and after.series == series else None
            # The very easiest are over at once, so it begins a quarter of the way up.
            start = selection.rank(last) if last else len(selection) // 4
            length = max(2, CELLS_A_SERIES // series.form.size.area)
            numbers = selection[start : start + length]
            numbers += selection[: min(start, length - len(numbers))]
            yield from shelf.entries(unhelped(player, series, [n for n in numbers if n != last]))

    @property
    def _using(self) -> Filters:
        game, slug = self.game, self.technique.slug
        trait = syllabus_of(game).traits.get(slug, "")
        return Filters(
            techniques=mask_of([slug], game.techniques), traits=mask_of([trait], game.traits)
        )

    @cached_property
    def _shelves(self) -> list[Shelf]:
        return [Shelf(series) for series in Series.objects.filter(kind=self.game.slug).in_order()]


@lru_cache(maxsize=4096)
def _cached_hints(game: Game[Any], puzzle: Any, technique: str) -> tuple[str, ...]:
    return in_pool(_hints_if_needed, game, puzzle, technique)


def _hints_if_needed(game: Game[Any], puzzle: Any, technique: str) -> tuple[str, ...]:
    """The technique of each hint from the start to the win.

    There are none unless some round offers nothing but this technique.
    """
    rounds = groupby(game.engine.certify(puzzle, WEB_BUDGET).certificate, itemgetter("round"))
    if not any(all(step["technique"] == technique for step in steps) for _, steps in rounds):
        return ()
    view, named = game.rules.start(puzzle), []
    try:
        while game.rules.outcome(puzzle, view) == Outcome.PLAYING:
            if not (hint := game.explaining.hint(puzzle, view, WEB_BUDGET)):
                return ()
            named.append(hint.technique or "")
            for move in hint.moves:
                view = game.rules.apply(puzzle, view, move)
    except OutOfBudget:
        return ()
    return tuple(named)
