"""What the home page shows of the catalogue: a tile for each series, and a wall drawn afresh."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count, zip_longest

from gallery.browsing.browse import Card, cards_of
from gallery.players.models import Player
from gallery.progress.standing import Standing
from gallery.tutorial.newcomers import GENTLE
from puzzles.catalogue import Shelf
from puzzles.index.files import IndexMissing
from puzzles.index.filters import Filters
from puzzles.models import Curation, Series

WALL_LENGTH = 20
WALL_SERIES = 2


@dataclass(frozen=True)
class SeriesTile:
    """A series as the home page lists it."""

    series: Series
    total: int
    first: int


def series_tiles() -> Iterator[SeriesTile]:
    hidden = defaultdict(set)
    for series_id, number in Curation.objects.filter(hidden=True).values_list("series", "number"):
        hidden[series_id].add(number)
    for series in Series.objects.in_order():
        if total := series.count - len(hidden[series.pk]):
            first = next(number for number in count(1) if number not in hidden[series.pk])
            yield SeriesTile(series, total, first)


def being_rebuilt(catalogue: Iterable[Series]) -> list[Series]:
    """The censuses that cannot be read just now. The page shows no puzzle of them."""
    missing = []
    for series in catalogue:
        try:
            if series.is_census:
                Shelf(series)
        except IndexMissing:
            missing.append(series)
    return missing


def sampler(tiles: list[SeriesTile], player: Player | None, new_to: Collection[str]) -> list[Card]:
    """From the largest series in turn, and only gentle ones of a game that is new to them."""
    largest = sorted(tiles, key=lambda tile: -tile.total)[:WALL_SERIES]
    columns = []
    for tile in reversed(largest):
        shelf = Shelf(tile.series)
        gentle = shelf.select(Filters(grades=GENTLE))
        suitable = gentle if tile.series.kind in new_to and len(gentle) else shelf.select()
        numbers = suitable.some(WALL_LENGTH // len(largest))
        columns.append(cards_of(Standing(shelf, player), numbers))
    return [card for card in chain(*zip_longest(*columns)) if card]
