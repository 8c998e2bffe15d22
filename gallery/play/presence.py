"""Who is playing now, and keeping them out of each other's way."""

import random
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from gallery.play.models import Attempt
from gallery.players.models import public_name
from puzzles.index.selection import Selection
from puzzles.models import Series, is_hidden
from puzzles.prepared import prepared

LATELY = timedelta(minutes=2)
CANDIDATES = 64


def players_now(series: Series | None) -> list[tuple[int, str | None]]:
    """Those who have moved lately, in a series or anywhere, each with their public name."""
    return _players(*_lately(), f"{series.slug}/" if series else None)


def _lately() -> tuple[datetime, datetime]:
    now = timezone.now()
    return now - LATELY, now + LATELY


def _moved(since: datetime, until: datetime, prefix: str | None) -> QuerySet[Attempt]:
    moved = Attempt.objects.filter(moved_at__range=(since, until)).exclude(is_hidden())
    # By subject and not by series, whose index would lead through every attempt ever made.
    return moved if prefix is None else moved.filter(subject__startswith=prefix)


@prepared
def _players(since: datetime, until: datetime, prefix: str | None) -> QuerySet[Attempt, Any]:
    return _moved(since, until, prefix).values_list("player", public_name()).distinct()


def scatter(series: Series, unsolved: Selection, leaving: int | None, hardest: bool) -> int | None:
    """A puzzle drawn at random, and if possible one that nobody else is playing."""
    run = unsolved[:CANDIDATES] if hardest else unsolved.some(CANDIDATES)
    candidates = set(run) - {leaving}
    rivals = _moved(*_lately(), f"{series.slug}/").filter(number__in=candidates)
    choices = candidates - set(rivals.values_list("number", flat=True)) or candidates
    return random.choice(list(choices)) if choices else None
