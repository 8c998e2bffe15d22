"""The home page: a wall drawn afresh from the censuses, and the way to every series."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count, groupby, zip_longest

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.browsing.browse import Card, cards_for, cards_of
from gallery.browsing.featured import featured_on_home
from gallery.players.identity import player_of
from gallery.progress.standing import Standing
from gallery.web.request import Request
from puzzles.catalogue import Shelf
from puzzles.models import Curation, Series

WALL_LENGTH = 24
WALL_SERIES = 2


@dataclass(frozen=True)
class SeriesTile:
    """A series as the home page lists it."""

    series: Series
    total: int
    first: int


@require_safe
def home(request: Request) -> HttpResponse:
    player = player_of(request)
    featured, featured_total = featured_on_home()
    tiles = list(_tiles())
    largest = sorted(tiles, key=lambda tile: -tile.total)[:WALL_SERIES]
    context = {
        "total": sum(tile.total for tile in tiles),
        "cards": _wall([Standing(Shelf(tile.series), player) for tile in largest]),
        "featured": cards_for(featured, player),
        "featured_total": featured_total,
        "games": [(game, list(group)) for game, group in groupby(tiles, lambda s: s.series.game)],
    }
    return render(request, "browsing/home.html", context)


def _tiles() -> Iterator[SeriesTile]:
    hidden = defaultdict(set)
    for series_id, number in Curation.objects.filter(hidden=True).values_list("series", "number"):
        hidden[series_id].add(number)
    for series in Series.objects.in_order():
        if total := series.count - len(hidden[series.pk]):
            first = next(number for number in count(1) if number not in hidden[series.pk])
            yield SeriesTile(series, total, first)


def _wall(largest: list[Standing]) -> list[Card]:
    """From the largest series, in turn. Neighbours in a census look nothing alike."""
    columns = []
    for standing in reversed(largest):
        visible, length = standing.shelf.select(), WALL_LENGTH // len(largest)
        columns.append(cards_of(standing, visible.some(length)))
    return [card for card in chain(*zip_longest(*columns)) if card]
