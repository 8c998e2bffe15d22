"""Keeping addresses true after a restore, which forgets what was published since its backup."""

from datetime import timedelta
from uuid import uuid4

from django.db.models import Max
from django.utils import timezone

from puzzles.models import Gap, Puzzle, Series

SHORTEST_GAP = 100_000
MORE_A_DAY = 500
"""So that a later restore of the same backup also clears the numbers of an earlier one."""


def highest_number() -> int:
    """Of any series that is no census."""
    return Puzzle.objects.aggregate(last=Max("number"))["last"] or 0


def leave_gap(database: str, known_highest: int) -> int:
    """Make every series skip the numbers that it may have given since, and say how many."""
    gaps, now = Gap.objects.using(database), timezone.now()
    latest = Puzzle.objects.using(database).aggregate(at=Max("published_at"))["at"] or now
    length = SHORTEST_GAP + max(0, int((now - latest) / timedelta(days=1) * MORE_A_DAY))
    length += max(0, known_highest - sum(gap.length for gap in gaps))
    gaps.create(length=length)
    # Downloads and whatever else was made from a series are keyed by its identity.
    for series in Series.objects.using(database):
        if not series.is_census:
            series.identity = uuid4()
            series.save(update_fields=["identity"])
    return length
