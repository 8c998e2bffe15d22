"""The games that a player has ended, won or lost, newest first."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from gallery.community.daily.models import Daily
from gallery.community.rankings.leaderboards import title_of
from gallery.editing.curation.hiding import is_stopped
from gallery.play.models import Attempt
from gallery.players.models import Player
from puzzles.models import Series, is_hidden

PAGE = 30
SHOWN = ("subject", "series", "number", "ordinal", "rule_set", "outcome", "moved_at")
RESULT = ("milliseconds", "clicks", "clock_jumped", "pure", "helped")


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
    withdrawn = [daily.path for daily in Daily.objects.withdrawn().only("kind", "day")]
    games = ended_games(player.pk).exclude(is_hidden()).exclude(subject__in=withdrawn)
    if outcome:
        games = games.filter(outcome=outcome)
    if before and (last := player.attempts.filter(pk=before).only("moved_at").first()):
        ended = last.moved_at
        games = games.filter(Q(moved_at__lt=ended) | Q(pk__lt=before), moved_at__lte=ended)
    games = games.only(*SHOWN, *RESULT).prefetch_related("series")
    found = _without_hidden_links(games.order_by("-moved_at", "-pk"), length + 1)
    shown = [(game, title_of_game(game)) for game in found[:length]]
    return History(shown, found[length - 1].pk if len(found) > length else None)


def _without_hidden_links(games: QuerySet[Attempt], length: int) -> list[Attempt]:
    """The first games. Only its puzzle tells whether a link is hidden, so no query can."""
    while True:
        found = list(games[:length])
        links = {game.subject: game for game in found if game.subject.startswith("make/")}
        if not (hidden := [subject for subject, game in links.items() if is_stopped(game)]):
            return found
        games = games.exclude(subject__in=hidden)


def title_of_game(attempt: Attempt) -> str:
    series: Series | None = attempt.series
    return f"{series} #{attempt.number:,}" if series else title_of(attempt.subject)
