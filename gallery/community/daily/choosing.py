"""Choosing a day's puzzle, once: one of a game's pictures, or else a new board."""

import secrets
from datetime import date, timedelta
from typing import Any

from django.db.models import Max
from django.utils import timezone

from gallery.community.daily.models import Daily, today
from puzzles.catalogue import picture_series
from puzzles.models import Curation, Puzzle, Series
from solver.core.profile import Grade
from solver.games import GAMES
from solver.generation.recipe import Recipe, Shape
from solver.generation.streams import generated

# Monday to Sunday. A game with neither pictures nor a week has a daily only when one is scheduled.
WEEK = {
    "minesweeper": [
        ("9x9-10", Grade.EASY),
        ("9x9-10", Grade.MEDIUM),
        ("16x16-40", Grade.MEDIUM),
        ("16x16-40", Grade.HARD),
        ("30x16-99", Grade.HARD),
        ("30x16-99", Grade.EVIL),
        ("30x20-130", Grade.EVIL),
    ],
}
LONGEST_SIDE = 30
"""Of a picture that is chosen. A curator may schedule a larger one."""
LEAD = timedelta(minutes=5)


def daily_on(kind: str, day: date) -> Daily | None:
    """A game's puzzle of a day, which is chosen when it is first asked for.

    Nothing for a day to come, or for a past one on which nobody asked.
    """
    stored = Daily.objects.begun().filter(kind=kind, day=day).select_related("curation").first()
    return _choose(kind, day) if not stored and day == today() else stored


def choose_ahead() -> None:
    """Choose today's puzzles, and tomorrow's just before midnight, so that no request has to."""
    for day in sorted({today(), (timezone.now() + LEAD).date()}):
        for kind in GAMES:
            if not Daily.objects.filter(kind=kind, day=day).exists():
                _choose(kind, day)


def _choose(kind: str, day: date) -> Daily | None:
    pictures = picture_series(GAMES[kind])
    if chosen := _new_board(kind, day) if kind in WEEK else pictures and _picture(pictures, day):
        return Daily.objects.get_or_create(kind=kind, day=day, defaults=chosen)[0]
    return None


def _new_board(kind: str, day: date) -> dict[str, Any]:
    shape, grade = WEEK[kind][day.weekday()]
    [vetted] = generated(GAMES[kind], Recipe(Shape.parse(shape), grade), secrets.randbits(63), 1)
    return {"record": vetted.record, "code": vetted.profile.code}


def _picture(series: Series, day: date) -> dict[str, Any] | None:
    """Each weekday has a seventh of the titled pictures, from the lightest to the heaviest.

    It takes one of its own that has never had a day, or else the one whose day is longest past.
    """
    titled = Curation.objects.filter(series=series, hidden=False).exclude(secret_title="")
    rows = Puzzle.objects.filter(series=series, number__in=titled.values("number"))
    sizes = rows.values_list("number", "record__width", "record__height", "difficulty")
    weights = {
        number: (width * height * difficulty, number)
        for number, width, height, difficulty in sizes
        if max(width, height) <= LONGEST_SIDE
    }
    if not (numbers := sorted(weights, key=weights.__getitem__)):
        return None
    first, last = (len(numbers) * weekday // 7 for weekday in (day.weekday(), day.weekday() + 1))
    used = Daily.objects.filter(curation__series=series).order_by()
    days = dict(used.values_list("curation__number").annotate(Max("day")))
    number = min(
        numbers[first : max(last, first + 1)],
        key=lambda number: (days.get(number, date.min), secrets.randbits(32)),
    )
    row = rows.get(number=number)
    return {"record": row.record, "code": row.code, "curation": titled.get(number=number)}
