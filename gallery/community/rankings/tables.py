"""The tables of the rankings page. Each reads its few rows straight from an index."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet

from gallery.community.daily.models import today
from gallery.community.rankings.leaderboards import title_of
from gallery.community.rankings.models import BestTime, Measure
from gallery.players.models import NAMED, Player
from gallery.progress.models import Span, Tally
from gallery.site.templatetags.words import grouped

PLACES = 10
MOST_BEST_TIMES = 24
SHOWS_REPLAYS = NAMED & Q(player__private_replays=False)
"""Whether anyone may watch the ranked games of a row's player."""


class Row(NamedTuple):
    rank: int | None
    """None for the visitor's own score, where it has no place."""
    name: str
    score: str
    own: bool
    details: Sequence[str] = ()
    replay: UUID | None = None
    """The attempt, if its replay is public."""


class Table(NamedTuple):
    title: str
    measure: str
    rows: list[Row]
    path: str = ""
    """Where to play for a place in it."""


@dataclass(frozen=True)
class Tables:
    span: Span
    visitor: Player | None
    day: date = field(default_factory=today)
    """A day within the span."""

    def most(self, count: str, title: str, measure: str) -> Table:
        tallies = Tally.objects.filter(**{f"{count}__gt": 0}).order_by(f"-{count}", "player")

        def row(tally: Any, rank: int | None, name: str, own: bool) -> Row:
            return Row(rank, name, grouped(getattr(tally, count)), own)

        return Table(title, measure, self._rows(tallies, count, row))

    def best(self, leaderboard: str, measure: Measure = Measure.TIME) -> Table:
        times = BestTime.objects.filter(leaderboard=leaderboard, measure=measure)
        ordered = times.annotate(public=SHOWS_REPLAYS & Q(attempt__public=True))

        def row(time: Any, rank: int | None, name: str, own: bool) -> Row:
            if rank is None and is_listed(self.visitor):
                rank, name = place_of(time), str(self.visitor)
            replay = time.attempt_id if time.public else None
            return Row(rank, name, time.figure, own, time.other_figures, replay)

        rows = self._rows(ordered.order_by("score", "won_at"), "score", row)
        return Table(title_of(leaderboard), measure.label, rows, leaderboard)

    def _rows(self, ordered: QuerySet[Any], score: str, row: Callable[..., Row]) -> list[Row]:
        """A table's rows, in which equal scores share a rank, and then the visitor's own."""
        ordered = ordered.filter(span=self.span, start=self.span.start(self.day))
        leaders = ordered.filter(NAMED).annotate(name=F("player__user__username"))
        own = self.visitor.pk if self.visitor else None
        rows, ranks = [], dict[int, int]()
        for place, leader in enumerate(leaders[:PLACES], 1):
            rank = ranks.setdefault(getattr(leader, score), place)
            rows.append(row(leader, rank, leader.name, leader.player_id == own))
        if own and not any(one.own for one in rows):
            rows += [row(mine, None, "You", True) for mine in ordered.filter(player=own).order_by()]
        return rows


def is_listed(player: Player | None) -> bool:
    """Whether their rows pass NAMED."""
    return player is not None and not (
        player.is_guest or player.opted_out or player.struck or player.name_withheld
    )


def rivals_of(time: BestTime) -> QuerySet[BestTime]:
    """The other players' times that are listed in its table."""
    table = {name: getattr(time, name) for name in ("leaderboard", "measure", "span", "start")}
    return BestTime.objects.filter(NAMED, **table).exclude(player=time.player_id)


def place_of(time: BestTime) -> int:
    """The place that a time has, or would have if its player were listed."""
    return 1 + rivals_of(time).filter(score__lt=time.score).count()


def best_times(player: Player | None) -> list[tuple[str, str]]:
    """The title and time of each leaderboard on which a player lately bettered their best."""
    if player is None:
        return []
    bests = player.best_times.filter(span=Span.EVER, measure=Measure.TIME)
    latest = bests.order_by("-won_at")[:MOST_BEST_TIMES]
    return sorted((title_of(time.leaderboard), time.figure) for time in latest)
