"""What the home page offers one visitor: first puzzles, their open game, the dailies, solves."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from gallery.catalogue.walls.browse import Card
from gallery.community.daily.models import Daily
from gallery.community.daily.streaks import todays_for
from gallery.community.me.walls import resumable
from gallery.learn.ratings.models import Rating
from gallery.learn.tutorial.newcomers import has_finished, is_new_to
from gallery.learn.tutorial.tutorials import TUTORIALS, Tutorial
from gallery.play.models import Attempt
from gallery.players.models import Player
from puzzles.catalogue import entries_of
from puzzles.index.files import IndexMissing
from puzzles.models import Series, is_hidden
from solver.games import GAMES

MOST_SOLVES = 4


class Level(NamedTuple):
    """Where a player stands in one game."""

    series: Series
    """The one that they have solved most of."""
    rating: Rating | None


@dataclass(frozen=True)
class Welcome:
    new_to: set[str]
    """The games in which they are a newcomer."""
    tutorials: list[tuple[Tutorial, bool]]
    """Those games' first puzzles, each with whether they have finished it."""
    open_games: list[tuple[Attempt, str]]
    """With their titles, the latest first."""
    dailies: list[tuple[Daily, Attempt | None]]
    """Today's, each with their win."""
    solves: list[Card]
    levels: list[Level]
    """For the games that they know."""

    @classmethod
    def of(cls, player: Player | None) -> Self:
        new_to = {slug for slug, game in GAMES.items() if is_new_to(game, player)}
        firsts = [tutorial for slug, tutorial in TUTORIALS.items() if slug in new_to]
        return cls(
            new_to,
            [(tutorial, has_finished(tutorial, player)) for tutorial in firsts],
            resumable(player),
            todays_for(player),
            _latest_solves(player) if player else [],
            _levels(player, [slug for slug in GAMES if slug not in new_to]) if player else [],
        )


def _latest_solves(player: Player) -> list[Card]:
    solves = player.solves.exclude(is_hidden()).select_related("series").order_by("-pk")
    try:
        return [
            Card(entry, solved=True, solved_by_anyone=True)
            for entry in entries_of(solves[:MOST_SOLVES])
        ]
    except IndexMissing:
        return []


def _levels(player: Player, kinds: list[str]) -> list[Level]:
    if not kinds:
        return []
    solved = dict(player.ledgers.values_list("series", "count"))
    ratings = {rating.kind: rating for rating in player.ratings.defer("skills")}
    catalogue = sorted(Series.objects.in_order(), key=lambda series: -solved.get(series.pk, 0))
    favourites = {series.kind: series for series in reversed(catalogue)}
    return [Level(favourites[kind], ratings.get(kind)) for kind in kinds if kind in favourites]
