"""Who is playing now, and keeping them out of each other's way."""

import random
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from gallery.play.models import Attempt
from gallery.players.models import public_name
from puzzles.index.selection import Selection
from puzzles.models import Series, is_hidden

LATELY = timedelta(minutes=2)
CANDIDATES = 64


def players_now(series: Series | None) -> list[tuple[int, str | None]]:
    """Those who have moved lately, in a series or anywhere, each with their public name."""
    return list(_moved_lately(series).values_list("player", public_name()).distinct())


def _moved_lately(series: Series | None) -> QuerySet[Attempt]:
    now = timezone.now()
    moved = Attempt.objects.filter(moved_at__range=(now - LATELY, now + LATELY))
    moved = moved.exclude(is_hidden())
    # By subject and not by series, whose index would lead through every attempt ever made.
    return moved.filter(subject__startswith=f"{series.slug}/") if series else moved


def scatter(series: Series, unsolved: Selection, leaving: int | None, hardest: bool) -> int | None:
    """A puzzle drawn at random, and if possible one that nobody else is playing."""
    run = unsolved[:CANDIDATES] if hardest else unsolved.some(CANDIDATES)
    candidates = set(run) - {leaving}
    rivals = _moved_lately(series).filter(number__in=candidates)
    choices = candidates - set(rivals.values_list("number", flat=True)) or candidates
    return random.choice(list(choices)) if choices else None
