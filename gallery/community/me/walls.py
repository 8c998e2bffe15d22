"""A player's own walls: games to resume, and puzzles solved or liked."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from gallery.catalogue.walls.browse import Card, cards_for
from gallery.community.daily.models import Daily
from gallery.community.daily.streaks import day_of, wins_of, with_wins
from gallery.community.daily.withdrawing import is_withdrawn
from gallery.community.me.history import title_of_game, with_series
from gallery.editing.curation.models import Like
from gallery.editing.making.sharing import is_deleted
from gallery.play.models import Attempt
from gallery.players.models import Player
from gallery.progress.models import Solve
from puzzles.catalogue import entries_of
from puzzles.models import is_hidden
from puzzles.prepared import prepared

LENGTH = 21
MOST_RESUMABLE = 6
MOST_DAILIES = 7


class Wall(NamedTuple):
    name: str
    cards: list[Card]
    more: int | None = None
    """The last row shown, if any come after it."""


def wall_of(
    player: Player | None, name: str, before: int | None = None, most: int = LENGTH
) -> Wall:
    """The newest of a player's `solves` or `likes`."""
    length = min(most, LENGTH)
    if player is None:
        return Wall(name, [])
    found = (_solves if name == "solves" else _likes)(player.pk, before)
    shown = with_series(found[:length])
    if name == "solves":
        cards = [Card(entry, solved=True, fallen=True) for entry in entries_of(shown)]
    else:
        cards = cards_for(shown, player)
    return Wall(name, cards, shown[-1].pk if len(found) > length else None)


def _newest(rows: QuerySet[Any], before: int | None) -> QuerySet[Any]:
    rows = rows.exclude(is_hidden()).only("series", "number").order_by("-pk")
    return (rows if before is None else rows.filter(pk__lt=before))[: LENGTH + 1]


@prepared
def _solves(player_id: int, before: int | None) -> QuerySet[Solve]:
    return _newest(Solve.objects.filter(player=player_id), before)


@prepared
def _likes(player_id: int, before: int | None) -> QuerySet[Like]:
    return _newest(Like.objects.filter(player=player_id), before)


@prepared
def _resumable(player_id: int) -> QuerySet[Attempt]:
    attempts = Attempt.objects.filter(player=player_id).resumable().exclude(is_hidden())
    return attempts.order_by("-moved_at")[:MOST_RESUMABLE]


def resumable(player: Player | None) -> list[tuple[Attempt, str]]:
    """The latest games left open, each with its title."""
    if player is None:
        return []
    return [
        (one, title_of_game(one))
        for one in with_series(_resumable(player.pk))
        if not (is_withdrawn(one.subject) or is_deleted(one.subject))
    ]


def dailies_won(player: Player | None) -> list[tuple[Daily, Attempt | None]]:
    """The latest dailies that a player has solved, each with their first win of it."""
    if player is None:
        return []
    latest = wins_of(player).order_by("-moved_at").values_list("subject", flat=True)[:MOST_DAILIES]
    if not (paths := set(latest)):
        return []
    on_those_days = Daily.objects.shown().filter(day__in={day_of(path) for path in paths})
    return with_wins([daily for daily in on_those_days if daily.path in paths], player)
