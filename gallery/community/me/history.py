"""The games that a player has ended, won or lost, newest first."""

from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from gallery.community.daily.models import Daily
from gallery.community.rankings.leaderboards import title_of
from gallery.play.models import Attempt
from gallery.players.models import Player
from puzzles.models import Series, is_hidden
from puzzles.prepared import prepared

PAGE = 30
SHOWN = ("subject", "series", "number", "ordinal", "rule_set", "outcome", "moved_at")
RESULT = ("milliseconds", "pure", "helped")


class History(NamedTuple):
    games: list[tuple[Attempt, str]]
    """Each with its title."""
    more: UUID | None = None
    """The last game shown, if any come before it."""


def ended_games(player_id: int) -> QuerySet[Attempt]:
    """Newest first. A game has a time once it has ended, and the index is on those."""
    return Attempt.objects.filter(player=player_id, milliseconds__isnull=False).order_by(
        "-moved_at"
    )


def history_of(
    player: Player | None, length: int = PAGE, outcome: str = "", before: UUID | None = None
) -> History:
    """Games whose puzzle has been taken off the site are left out, as they have no replay."""
    if player is None:
        return History([])
    ended = _end_of(player, before) if before else None
    withdrawn = [daily.path for daily in _withdrawn()]
    found = _games(player.pk, outcome or None, ended, before, withdrawn or None)[: length + 1]
    shown = [(game, title_of_game(game)) for game in with_series(found[:length])]
    return History(shown, found[length - 1].pk if len(found) > length else None)


@prepared
def _withdrawn() -> QuerySet[Daily]:
    return Daily.objects.withdrawn().only("kind", "day")


@prepared
def _games(
    player_id: int,
    outcome: str | None,
    ended: datetime | None,
    before: UUID | None,
    withdrawn: list[str] | None,
) -> QuerySet[Attempt]:
    games = ended_games(player_id).exclude(is_hidden()).order_by("-moved_at", "-pk")
    if withdrawn is not None:
        games = games.exclude(subject__in=withdrawn)
    if outcome is not None:
        games = games.filter(outcome=outcome)
    if ended is not None:
        games = games.filter(Q(moved_at__lt=ended) | Q(pk__lt=before), moved_at__lte=ended)
    return games.only(*SHOWN, *RESULT)[: PAGE + 1]


def with_series(rows: list[Any]) -> list[Any]:
    """Give rows their series in one query, as a prepared query cannot select them."""
    known = {series.pk: series for series in _series(list({row.series_id or 0 for row in rows}))}
    for row in rows:
        row.series = known.get(row.series_id)
    return rows


@prepared
def _series(pks: list[int]) -> QuerySet[Series]:
    return Series.objects.filter(pk__in=pks)


def _end_of(player: Player, pk: UUID) -> datetime | None:
    return player.attempts.filter(pk=pk).values_list("moved_at", flat=True).first()


def title_of_game(attempt: Attempt) -> str:
    series: Series | None = attempt.series
    return f"{series} #{attempt.number:,}" if series else title_of(attempt.subject)
