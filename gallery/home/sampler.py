"""The home page's wall, which is dealt afresh at each visit."""

import random
from collections.abc import Collection
from contextlib import suppress
from itertools import chain, zip_longest

from django.core.cache import caches

from gallery.catalogue.walls.browse import Card, cards_of
from gallery.home.tiles import SeriesTile
from gallery.learn.tutorial.newcomers import GENTLE
from gallery.players.models import Player
from gallery.progress.sections import current_section, first_of
from gallery.progress.standing import Standing
from puzzles.catalogue import Shelf
from puzzles.index.files import IndexMissing
from puzzles.index.filters import Filters

WALL_LENGTH = 20
WALL_SERIES = 2
POOL_LENGTH, POOL_SECONDS = 60, 600


def sampler(tiles: list[SeriesTile], player: Player | None, new_to: Collection[str]) -> list[Card]:
    """From the largest series in turn, and only gentle ones of a game that is new to them."""
    largest = sorted(tiles, key=lambda tile: -tile.total)[:WALL_SERIES]
    columns = []
    for tile in reversed(largest):
        with suppress(IndexMissing):
            standing = Standing(Shelf(tile.series), player)
            pool = _pool(standing, tile.total, gentle=tile.series.kind in new_to)
            numbers = random.sample(pool, min(len(pool), WALL_LENGTH // len(largest)))
            columns.append(cards_of(standing, numbers))
    return [card for card in chain(*zip_longest(*columns)) if card and not card.entry.hidden]


def _pool(standing: Standing, total: int, *, gentle: bool) -> list[int]:
    """Unsolved numbers from the current section on, from which all visitors' walls are dealt.

    It is chosen again once a third of it may have been solved.
    """
    shelf, filters = standing.shelf, Filters(grades=GENTLE if gentle else ())

    def choose() -> list[int]:
        suitable = shelf.select(filters, standing.nobody) or shelf.select(filters) or shelf.select()
        place = suitable.rank(first_of(current_section(Standing(shelf, None)))) if suitable else 0
        place = max(0, min(place, len(suitable) - POOL_LENGTH))
        return suitable[place : place + POOL_LENGTH]

    stage = len(standing.anyone) // (POOL_LENGTH // 3)
    key = f"sampler/{shelf.series.identity}/{total}/{gentle}/{stage}"
    return caches["template_fragments"].get_or_set(key, choose, POOL_SECONDS) or []
