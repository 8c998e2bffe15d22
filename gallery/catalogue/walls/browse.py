"""One visitor's look at one series, through the filters in their URL."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import cached_property

from gallery.catalogue.walls.forms import WallForm
from gallery.players.identity import player_of
from gallery.players.models import Player
from gallery.progress.standing import Standing
from gallery.site.errors import Problem, valid
from puzzles.catalogue import Entry, Shelf, find_series
from puzzles.index.populations import Population
from puzzles.index.selection import Selection
from puzzles.models import Addressed


@dataclass(frozen=True)
class Card:
    entry: Entry
    solved: bool
    solved_by_anyone: bool

    @property
    def title(self) -> str:
        return self.entry.revealed_title if self.solved else self.entry.title

    @property
    def figures(self) -> list[tuple[str, int]]:
        """The game's own measures, for a card. A census's cards have none.

        On a census's small boards they would say too much.
        """
        return [] if self.entry.puzzle.size.is_reserved else list(self.entry.figures.items())


@dataclass(frozen=True)
class Trail:
    """Where a puzzle's page stands: on a wall with its filters, say, or in a collection."""

    url: str
    parent: str
    parent_url: str
    next_url: str
    level_url: str = ""
    nobody_url: str = ""
    """Leads to a puzzle that nobody has solved, where `next_url` does not."""


def shelf_or_404(slug: str) -> Shelf:
    if series := find_series(slug):
        return Shelf(series)
    raise Problem(f"There is no series {slug} here.", 404)


def entry_or_404(shelf: Shelf, number: int) -> Entry:
    entry = shelf.entry(number)
    if entry is None or entry.hidden:
        raise Problem(f"{shelf.series} has no puzzle number {number:,}.", 404)
    return entry


def cards_of(standing: Standing, numbers: list[int]) -> list[Card]:
    solved = standing.solved_among(numbers)
    by_anyone = ~standing.nobody.holds(np.array(numbers, np.int64))
    return [
        Card(entry, entry.number in solved, anyone_has)
        for entry, anyone_has in zip(
            standing.shelf.entries(numbers), by_anyone.tolist(), strict=True
        )
    ]


def cards_for(rows: Iterable[Addressed], player: Player | None) -> list[Card]:
    """The cards of puzzles from any series, in the rows' order."""
    addresses = [(row.series, row.number) for row in rows]
    numbers = defaultdict(list)
    for series, number in addresses:
        numbers[series].append(number)
    cards = {
        (series, card.entry.number): card
        for series in numbers
        for card in cards_of(Standing(Shelf(series), player), numbers[series])
    }
    return [cards[address] for address in addresses]


def card_or_404(request: HttpRequest, slug: str, number: int) -> Card:
    shelf = shelf_or_404(slug)
    entry_or_404(shelf, number)
    return cards_of(Standing(shelf, player_of(request)), [number])[0]


class Browse:
    def __init__(self, request: HttpRequest, slug: str) -> None:
        self.shelf = shelf_or_404(slug)
        self.series = self.shelf.series
        self.form = valid(WallForm(self.series, request.GET))
        self.standing = Standing(self.shelf, player_of(request))
        self.status: str = self.form.cleaned_data["status"]

    def select(self, status: str) -> Selection:
        return self.shelf.select(
            self.form.filters, self.standing.among(status), order=self.form.order
        )

    @property
    def population(self) -> Population:
        """The puzzles to which the filters are applied."""
        return self.shelf.visible(self.standing.among(self.status))

    @cached_property
    def selection(self) -> Selection:
        return self.select(self.status)

    @cached_property
    def query(self) -> str:
        """The filters as the end of a URL."""
        return f"?{self.form.choices.urlencode()}".removesuffix("?")

    def trail(self, entry: Entry) -> Trail:
        place = f"{self.query}&" if self.query else "?"
        onward, nobody = reverse("next-unsolved", args=[self.series.slug]), self.form.choices
        nobody["status"] = "nobody"
        return Trail(
            entry.get_absolute_url() + self.query,
            str(self.series),
            f"{self.series.get_absolute_url()}{place}at={entry.number}",
            f"{onward}{place}after={entry.number}",
            f"{reverse('at-my-level', args=[self.series.slug])}{place}after={entry.number}",
            "" if self.status == "nobody" else f"{onward}?{nobody.urlencode()}",
        )
