"""The home page's wall, which is drawn afresh at each visit."""

from collections.abc import Collection
from contextlib import suppress
from itertools import chain, zip_longest

from gallery.catalogue.walls.browse import Card, cards_of
from gallery.home.tiles import SeriesTile
from gallery.learn.tutorial.newcomers import GENTLE
from gallery.players.models import Player
from gallery.progress.standing import Standing
from puzzles.catalogue import Shelf
from puzzles.index.files import IndexMissing
from puzzles.index.filters import Filters

WALL_LENGTH = 20
WALL_SERIES = 2


def sampler(tiles: list[SeriesTile], player: Player | None, new_to: Collection[str]) -> list[Card]:
    """From the largest series in turn, and only gentle ones of a game that is new to them."""
    largest = sorted(tiles, key=lambda tile: -tile.total)[:WALL_SERIES]
    columns = []
    for series in (tile.series for tile in reversed(largest)):
        with suppress(IndexMissing):
            shelf = Shelf(series)
            suitable = shelf.select(Filters(grades=GENTLE if series.kind in new_to else ()))
            numbers = (suitable or shelf.select()).some(WALL_LENGTH // len(largest))
            columns.append(cards_of(Standing(shelf, player), numbers))
    return [card for card in chain(*zip_longest(*columns)) if card]
