"""The games that a player has ended, won or lost, newest first."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from gallery.daily.models import Daily
from gallery.play.models import Attempt
from gallery.players.models import Player
from gallery.rankings.leaderboards import title_of
from puzzles.models import Series, is_hidden

PAGE = 30
SHOWN = ("subject", "series", "number", "ordinal", "rule_set", "outcome", "moved_at")
RESULT = ("milliseconds", "pure", "helped")


class History(NamedTuple):
    games: list[tuple[Attempt, str]]
    """Each with its title."""
    more: UUID | None = None
    """The last game shown, if any come before it."""


def ended_games(player: Player) -> QuerySet[Attempt]:
    """Newest first. A game has a time once it has ended, and the index is on those."""
    return Attempt.objects.filter(player=player, milliseconds__isnull=False).order_by("-moved_at")


def history_of(
    player: Player | None, length: int = PAGE, outcome: str = "", before: UUID | None = None
) -> History:
    """Games whose puzzle has been taken off the site are left out, as they have no replay."""
    if player is None:
        return History([])
    games = ended_games(player).exclude(is_hidden()).order_by("-moved_at", "-pk")
    if withdrawn := [daily.path for daily in Daily.objects.withdrawn().only("kind", "day")]:
        games = games.exclude(subject__in=withdrawn)
    if outcome:
        games = games.filter(outcome=outcome)
    if before and (ended := _end_of(player, before)):
        games = games.filter(Q(moved_at__lt=ended) | Q(pk__lt=before), moved_at__lte=ended)
    found = list(games.only(*SHOWN, *RESULT).prefetch_related("series")[: length + 1])
    shown = [(game, title_of_game(game)) for game in found[:length]]
    return History(shown, found[length - 1].pk if len(found) > length else None)


def _end_of(player: Player, pk: UUID) -> datetime | None:
    return player.attempts.filter(pk=pk).values_list("moved_at", flat=True).first()


def title_of_game(attempt: Attempt) -> str:
    series: Series | None = attempt.series
    return f"{series} #{attempt.number:,}" if series else title_of(attempt.subject)
