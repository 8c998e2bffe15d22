"""A player's own walls: games to resume, and puzzles solved or liked."""

from typing import NamedTuple

from gallery.catalogue.packs.packs import Tile
from gallery.catalogue.walls.browse import Card, cards_for
from gallery.community.daily.models import Daily
from gallery.community.daily.streaks import day_of, wins_of, with_wins
from gallery.community.me.history import title_of_game
from gallery.editing.curation.hiding import is_stopped
from gallery.editing.making.sharing import is_deleted
from gallery.play.models import Attempt
from gallery.players.models import Player
from puzzles.catalogue import entries_of
from puzzles.models import PICTURES, is_hidden

LENGTH = 21
MOST_RESUMABLE = 6
MOST_DAILIES = 7


class Wall(NamedTuple):
    name: str
    cards: list[Card]
    more: int | None = None
    """The last row shown, if any come after it."""


def wall_of(
    player: Player | None, name: str, before: int | None = None, length: int = LENGTH
) -> Wall:
    """The newest of a player's `solves` or `likes`."""
    if player is None:
        return Wall(name, [])
    rows = getattr(player, name).exclude(is_hidden()).prefetch_related("series").order_by("-pk")
    found = list((rows.filter(pk__lt=before) if before else rows)[: length + 1])
    shown = found[:length]
    if name == "solves":
        cards = [Card(entry, solved=True, solved_by_anyone=True) for entry in entries_of(shown)]
    else:
        cards = cards_for(shown, player)
    return Wall(name, cards, shown[-1].pk if len(found) > length else None)


def latest_pictures(player: Player | None, length: int) -> list[Tile]:
    if player is None:
        return []
    solves = player.solves.filter(series__shape=PICTURES).exclude(is_hidden()).order_by("-pk")
    return [Tile(entry, True) for entry in entries_of(solves.select_related("series")[:length])]


def resumable(player: Player | None) -> list[tuple[Attempt, str]]:
    """The latest games left open, each with its title."""
    if player is None:
        return []
    attempts = player.attempts.resumable().exclude(is_hidden()).prefetch_related("series")
    return [
        (one, title_of_game(one))
        for one in attempts.order_by("-moved_at")[:MOST_RESUMABLE]
        if not (is_stopped(one) or is_deleted(one.subject))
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
