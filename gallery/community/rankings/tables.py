"""The tables of the rankings page. Each reads its few rows straight from an index."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from django.db.models import QuerySet

from gallery.community.daily.models import Daily, today
from gallery.community.rankings.leaderboards import title_of
from gallery.community.rankings.models import BestTime
from gallery.players.models import NAMED, Player
from gallery.progress.models import Span, Tally
from gallery.site.templatetags.words import grouped

PLACES = 10
MOST_BEST_TIMES = 24


class Row(NamedTuple):
    rank: int | None
    """None for the visitor's own score, where it is not among the leaders'."""
    name: str
    score: str
    own: bool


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
        return Table(title, measure, self._rows(tallies, count, grouped))

    def fastest(self, leaderboard: str) -> Table:
        times = BestTime.objects.filter(leaderboard=leaderboard).order_by("milliseconds", "won_at")
        path = "daily" if leaderboard.startswith("daily/") else leaderboard
        return Table(
            title_of(leaderboard), "Time", self._rows(times, "milliseconds", stopwatch), path
        )

    def _rows(self, ordered: QuerySet[Any], score: str, show: Callable[[int], str]) -> list[Row]:
        """A table's rows, in which equal scores share a rank."""
        ordered = ordered.filter(span=self.span, start=self.span.start(self.day))
        leaders = ordered.filter(NAMED).values_list("player", "player__user__username", score)
        own = self.visitor.pk if self.visitor else None
        rows, ranks = [], dict[int, int]()
        for place, (player, name, value) in enumerate(leaders[:PLACES], 1):
            rows.append(Row(ranks.setdefault(value, place), name, show(value), player == own))
        if own and not any(row.own for row in rows):
            scores = ordered.filter(player=own).order_by().values_list(score, flat=True)
            rows += [Row(None, "You", show(value), own=True) for value in scores]
        return rows


def fastest_at(daily: Daily, visitor: Player | None) -> Table:
    """The times on one day's board. A week's would set Sunday's large board against Monday's."""
    table = Tables(Span.DAY, visitor, daily.day).fastest(f"daily/{daily.kind}")
    width, height = daily.puzzle.size
    title = f"{daily.game.name}, {width}×{height} {daily.profile.grade.slug}"
    return table._replace(title=title, path=daily.path)


def stopwatch(milliseconds: int) -> str:
    """8.42 s or 2:05.30: races are closer than the tenths that a clock shows."""
    minutes, hundredths = divmod(milliseconds // 10, 6000)
    return f"{minutes}:{hundredths / 100:05.2f}" if minutes else f"{hundredths / 100:.2f} s"


def best_times(player: Player | None) -> list[tuple[str, str]]:
    """The title and time of each leaderboard on which a player lately bettered their best."""
    if player is None:
        return []
    bests = BestTime.objects.filter(player=player, span=Span.EVER)
    latest = bests.order_by("-won_at")[:MOST_BEST_TIMES]
    return sorted((title_of(time.leaderboard), stopwatch(time.milliseconds)) for time in latest)
