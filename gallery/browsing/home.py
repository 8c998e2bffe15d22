"""The home page: a wall drawn afresh from the censuses, and the way to every series."""

from dataclasses import dataclass
from itertools import chain, groupby, zip_longest

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.browsing.browse import Card, cards_of
from gallery.http import Request
from gallery.players.identity import player_of
from gallery.progress.standing import Standing
from puzzles.catalogue import Entry, Shelf
from puzzles.models import Curation, Series

WALL_LENGTH = 24
WALL_SERIES = 2
MOST_FEATURED = 12


@dataclass(frozen=True)
class Spine:
    """A series as the home page lists it."""

    series: Series
    total: int
    sample: Entry


@require_safe
def home(request: Request) -> HttpResponse:
    player = player_of(request)
    standings = {series: Standing(Shelf(series), player) for series in Series.objects.in_order()}
    spines = [spine for standing in standings.values() if (spine := _spine(standing.shelf))]
    context = {
        "total": sum(spine.total for spine in spines),
        "cards": _wall([standings[spine.series] for spine in spines]),
        "featured": _featured(standings),
        "games": [(game, list(group)) for game, group in groupby(spines, lambda s: s.series.game)],
    }
    return render(request, "browsing/home.html", context)


def _spine(shelf: Shelf) -> Spine | None:
    visible = shelf.select()
    return Spine(shelf.series, len(visible), *shelf.entries(visible[:1])) if len(visible) else None


def _wall(standings: list[Standing]) -> list[Card]:
    """From the largest series, in turn. Neighbours in a census look nothing alike."""
    largest = sorted(standings, key=lambda standing: -standing.shelf.series.count)[:WALL_SERIES]
    columns = []
    for standing in reversed(largest):
        visible, length = standing.shelf.select(), WALL_LENGTH // len(largest)
        columns.append(cards_of(standing, visible.some(length)))
    return [card for card in chain(*zip_longest(*columns)) if card]


def _featured(standings: dict[Series, Standing]) -> list[Card]:
    featured = Curation.objects.filter(featured=True, hidden=False).select_related("series")
    return [
        card
        for row in featured.order_by("-pk")[:MOST_FEATURED]
        for card in cards_of(standings[row.series], [row.number])
    ]
