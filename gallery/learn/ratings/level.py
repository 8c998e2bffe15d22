"""A player's level: the difficulties at which they win about three times in four."""

from collections.abc import Iterable
from dataclasses import replace
from math import log10

from gallery.learn.ratings.models import Rating
from gallery.learn.ratings.pools import Pools
from gallery.learn.ratings.results import rating_of
from gallery.players.models import Player
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from puzzles.index.populations import Population
from puzzles.models import Series
from solver.core.difficulty import EASIEST, HARDEST

MARGIN = 400 * log10(3)
"""By how much a rating must lead for odds of three to one."""
ENOUGH_PUZZLES = 20
MOST_SLACK = 3
"""How far from the best difficulty a range may reach, to hold enough puzzles."""


def target_of(rating: Rating) -> float:
    """The rating of the puzzles to offer. A new player who is winning gets even odds, to climb."""
    return rating.value - (0 if rating.is_provisional and rating.won_last else MARGIN)


def best_difficulty(
    rating: Rating, pools: Pools, difficulties: Iterable[int] = range(EASIEST, HARDEST + 1)
) -> int:
    target = target_of(rating)
    return min(difficulties, key=lambda each: abs(pools.rating_at(each).value - target))


def level_in(player: Player | None, series: Series) -> int:
    """The difficulty that suits a player in a series, whether or not it has any such puzzle."""
    rating = rating_of(player.pk if player else None, series.kind)
    return best_difficulty(rating, Pools(series.slug))


def at_level(
    player: Player | None, shelf: Shelf, filters: Filters, among: Population | None = None
) -> Filters:
    """The filters, narrowed to what is nearest to the player's level of all that passes them."""
    low, high = filters.difficulty or (EASIEST, HARDEST)
    spread = filters.spread(shelf.visible(among), "difficulty")
    counts = {difficulty: n for difficulty, n in spread.items() if low <= difficulty <= high}
    if not counts:
        return filters
    rating = rating_of(player.pk if player else None, shelf.series.kind)
    best = best_difficulty(rating, Pools(shelf.series.slug), counts)
    for slack in range(MOST_SLACK + 1):
        near = [difficulty for difficulty in counts if abs(difficulty - best) <= slack]
        if sum(counts[difficulty] for difficulty in near) >= ENOUGH_PUZZLES:
            break
    return replace(filters, difficulty=(min(near), max(near)))
