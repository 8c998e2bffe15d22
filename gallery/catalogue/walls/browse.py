"""One visitor's look at one series, through the filters in their URL."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import cached_property

from gallery.catalogue.walls.forms import WallForm
from gallery.catalogue.walls.ways import Next, with_query
from gallery.play.models import Attempt
from gallery.players.identity import player_of
from gallery.players.models import Player
from gallery.progress.standing import Standing
from gallery.site.errors import Problem, valid
from puzzles.catalogue import Entry, Shelf, find_series
from puzzles.index.populations import Population
from puzzles.index.selection import Selection
from puzzles.models import Addressed


def is_secret(entry: Entry) -> bool:
    """Whether its finished picture is only for those who have solved it."""
    return entry.series.is_pictures or entry.revealed_title != entry.title


@dataclass(frozen=True)
class Card:
    entry: Entry
    solved: bool
    solved_by_anyone: bool
    first: str = ""
    """Who solved it first, on a wall that tells."""
    attempt: Attempt | None = None
    """The game that was left on it, on a wall that is played in place."""

    @property
    def title(self) -> str:
        return self.entry.revealed_title if self.solved else self.entry.title

    @property
    def is_board(self) -> bool:
        """Whether it is small enough to be played where it stands, and is still to be won."""
        return self.entry.series.is_census and not self.solved

    @property
    def is_secret(self) -> bool:
        return is_secret(self.entry)


@dataclass(frozen=True)
class Trail:
    """Where a puzzle's page stands: on a wall with its filters, say, or in a collection."""

    url: str
    parent: str
    parent_url: str
    next: Next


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
        self.player = player_of(request)
        self.standing = Standing(self.shelf, self.player)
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

    @cached_property
    def shows_difficulty(self) -> bool:
        """Whether the visitor has asked for that scale, which a card then shows for its grade."""
        return bool(self.form.filters.difficulty) or self.form.order.field == "difficulty"

    @cached_property
    def next(self) -> Next:
        """Each way keeps the filters, but for the one that only "nobody" sets."""
        slug, kept, nobody = self.series.slug, self.form.choices, self.form.choices
        nobody["status"] = "nobody"
        if self.status == "nobody":
            del kept["status"]
        urls = {
            "order": reverse("next-unsolved", args=[slug], query=kept),
            "level": reverse("at-my-level", args=[slug]) + self.query,
            "random": reverse("any-puzzle", args=[slug]) + self.query,
            "nobody": reverse("next-unsolved", args=[slug], query=nobody),
        }
        return Next(urls).by(self.status)

    def trail(self, entry: Entry) -> Trail:
        urls = {way: with_query(url, after=entry.number) for way, url in self.next.urls.items()}
        return Trail(
            entry.get_absolute_url() + self.query,
            str(self.series),
            with_query(self.series.get_absolute_url() + self.query, at=entry.number),
            Next(urls, self.next.chosen),
        )
