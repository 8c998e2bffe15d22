"""The days on which a player solved something, and their picture as a calendar."""

from bisect import bisect
from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, DateField
from django.db.models.functions import Cast

from gallery.community.daily.streaks import wins_of
from gallery.community.rankings.records import CLOSED
from gallery.players.models import Player
from gallery.progress.models import Span, Tally

WEEKS = 53
PITCH = 16
"""From one day to the next, in the units of me/_calendar.html."""
LEVELS = (1, 3, 10, 30)
"""The solves at which a day takes each deeper shade."""


class OtherWins(NamedTuple):
    """Each is a count by day."""

    dailies: Counter[date]
    free_play: Counter[date]
    """With the races."""


class Square(NamedTuple):
    """A day's place in the calendar, a column a week."""

    day: date
    x: int
    y: int
    solved: int

    @property
    def level(self) -> int:
        return bisect(LEVELS, self.solved)


class Calendar(NamedTuple):
    months: list[Square]
    """The first Monday of each."""
    active: list[Square]
    today: Square


def solves_by_day(player: Player | None) -> dict[date, int]:
    days = Tally.objects.filter(player=player, span=Span.DAY) if player else Tally.objects.none()
    return dict(days.values_list("start", "solves"))


def other_wins(player: Player | None) -> OtherWins:
    """What a player has won outside the catalogue, where wins are not solves."""
    if player is None:
        return OtherWins(Counter(), Counter())
    # Won again and again, a daily still counts once, as a puzzle of the catalogue does.
    latest_first = wins_of(player).order_by("-moved_at").values_list("subject", "moved_at")
    firsts = dict(latest_first).values()
    free = player.attempts.filter(CLOSED).won()
    days = free.values_list(Cast("moved_at", DateField())).annotate(wins=Count("*")).order_by()
    return OtherWins(Counter(at.date() for at in firsts), Counter(dict(days)))


def calendar(solves: Counter[date], today: date) -> Calendar:
    first = Span.WEEK.start(today) - timedelta(weeks=WEEKS - 1)
    year = []
    for place in range((today - first).days + 1):
        day, (week, weekday) = first + timedelta(place), divmod(place, 7)
        year.append(Square(day, week * PITCH, weekday * PITCH, solves[day]))
    months = [monday for monday in year[::7][:-1] if monday.day.day <= 7]
    return Calendar(months, [square for square in year if square.solved], year[-1])
