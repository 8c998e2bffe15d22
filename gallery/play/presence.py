"""Who is playing now, and keeping them out of each other's way."""

import random
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from gallery.play.models import Attempt
from puzzles.index.selection import Selection
from puzzles.models import Series, is_hidden

LATELY = timedelta(minutes=2)
CANDIDATES = 64


def being_played(series: Series | None) -> QuerySet[Attempt]:
    """The attempts that have moved lately."""
    now = timezone.now()
    lately = Attempt.objects.filter(moved_at__range=(now - LATELY, now + LATELY))
    if series:
        # By subject and not by series, whose index would lead through every attempt ever made.
        lately = lately.filter(subject__startswith=f"{series.slug}/")
    return lately.exclude(is_hidden())


def scatter(series: Series, unsolved: Selection, leaving: int | None, hardest: bool) -> int | None:
    """A puzzle drawn at random, and if possible one that nobody else is playing."""
    run = unsolved[:CANDIDATES] if hardest else unsolved.some(CANDIDATES)
    candidates = set(run) - {leaving}
    rivals = being_played(series).filter(number__in=candidates)
    choices = candidates - set(rivals.values_list("number", flat=True)) or candidates
    return random.choice(list(choices)) if choices else None
