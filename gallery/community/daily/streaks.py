"""A player's wins of dailies, and the runs of days on which they won one in time."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from gallery.community.daily.models import Daily, end_of, today
from gallery.play.models import Attempt, AttemptQuerySet
from gallery.players.models import Player
from solver.games import GAMES

DAY = timedelta(days=1)
GRACE = timedelta(hours=1)
"""How long after its day a game that was begun on it may be won, and still count."""


class Streak(NamedTuple):
    current: int
    """It is not broken until today has ended."""
    longest: int


def wins_of(player: Player) -> AttemptQuerySet:
    # Unlike a prefix, a range can use the index on either database.
    return player.attempts.filter(subject__range=("daily", "dailz")).won()


def with_wins(
    dailies: Sequence[Daily], player: Player | None
) -> list[tuple[Daily, Attempt | None]]:
    """Each daily with the player's first win of it, if they have one."""
    firsts = {}
    if player and dailies:
        wins = player.attempts.won().filter(subject__in=[daily.path for daily in dailies])
        firsts = {win.subject: win for win in wins.order_by("-moved_at")}
    return [(daily, firsts.get(daily.path)) for daily in dailies]


def todays_for(player: Player | None) -> list[tuple[Daily, Attempt | None]]:
    """Today's dailies that have been chosen, with the player's wins. It never runs the solver."""
    todays = Daily.objects.shown().filter(day=today())
    return with_wins(sorted(todays, key=lambda daily: list(GAMES).index(daily.kind)), player)


def is_in_time(day: date, begun: datetime, won: datetime) -> bool:
    """Whether a win of a day's puzzle counts towards a streak."""
    return begun < end_of(day) and won < end_of(day) + GRACE


def day_of(subject: str) -> date:
    return date.fromisoformat(subject.rpartition("/")[2])


def streak_of(player: Player | None) -> Streak:
    if player is None:
        return Streak(0, 0)
    wins = wins_of(player).values_list("subject", "created_at", "moved_at")
    days = [day_of(path) for path, begun, won in wins if is_in_time(day_of(path), begun, won)]
    return streak_in(days, _excused() if days else ())


def _excused() -> set[date]:
    """The days on which a player may have come and found their puzzle withdrawn."""
    withdrawn = Daily.objects.withdrawn().begun().values_list("day", "curation__hidden_at")
    return {day for day, at in withdrawn if at and at < end_of(day) + GRACE}


def streak_in(days: Iterable[date], excused: Collection[date] = ()) -> Streak:
    """An excused day adds nothing to a run, but does not break it."""
    won = set(days)
    runs: dict[date, int] = {}
    for day in sorted(won.union(excused)):
        runs[day] = runs.get(day - DAY, 0) + (day in won)
    return Streak(runs.get(today()) or runs.get(today() - DAY, 0), max(runs.values(), default=0))
