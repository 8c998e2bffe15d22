"""Runs of days on which a player won a daily puzzle on its own day."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from gallery.daily.models import today
from gallery.players.models import Player

DAY = timedelta(days=1)


class Streak(NamedTuple):
    current: int
    """It is not broken until today has ended."""
    longest: int


def streak_of(player: Player | None) -> Streak:
    if player is None:
        return Streak(0, 0)
    # Unlike a prefix, a range can use the index on either database.
    dailies = player.attempts.filter(subject__range=("daily", "dailz"))
    wins = dailies.won().values_list("subject", "moved_at")
    return streak_in(at.date() for subject, at in wins if subject.endswith(str(at.date())))


def streak_in(days: Iterable[date]) -> Streak:
    runs: dict[date, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - DAY, 0) + 1
    return Streak(runs.get(today()) or runs.get(today() - DAY, 0), max(runs.values(), default=0))
