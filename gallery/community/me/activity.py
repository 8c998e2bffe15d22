"""The days on which a player solved something, and their picture as a calendar."""

from bisect import bisect
from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, DateField
from django.db.models.functions import Cast
from django.utils.safestring import SafeString

from gallery.community.daily.streaks import wins_of
from gallery.players.models import Player
from gallery.progress.models import Span, Tally

WEEKS = 53
PITCH = 16
SIDE = 13
LEVELS = (1, 3, 10, 30)
"""The solves at which a day takes each deeper shade."""


class OtherWins(NamedTuple):
    """Each is a count by day."""

    dailies: Counter[date]
    free_play: Counter[date]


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
    free = player.attempts.filter(subject__range=("play", "plaz")).won()
    days = free.values_list(Cast("moved_at", DateField())).annotate(wins=Count("*")).order_by()
    return OtherWins(Counter(at.date() for at in firsts), Counter(dict(days)))


def calendar(solves: dict[date, int], today: date) -> SafeString:
    """A year of days as SVG, a column a week. It is built here, since a template's loop is slow."""
    first = Span.WEEK.start(today) - timedelta(weeks=WEEKS - 1)
    shapes = []
    for place in range((today - first).days + 1):
        day, (week, weekday) = first + timedelta(place), divmod(place, 7)
        count, x = solves.get(day, 0), week * PITCH
        if weekday == 0 and day.day <= 7 and week < WEEKS - 1:
            shapes.append(f'<text x="{x}" y="10">{day:%b}</text>')
        title = f"<title>{day}: {count:,} solved</title>" if count else ""
        shapes.append(
            f'<rect x="{x}" y="{(weekday + 1) * PITCH}" width="{SIDE}" height="{SIDE}" '
            f'class="level-{bisect(LEVELS, count)}">{title}</rect>'
        )
    active = sum(day >= first for day in solves)
    return SafeString(
        f'<svg viewBox="0 0 {WEEKS * PITCH} {8 * PITCH}" role="img" '
        f'aria-label="Days with a solve in the past year: {active}">{"".join(shapes)}</svg>'
    )
