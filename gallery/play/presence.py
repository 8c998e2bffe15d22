"""Who is at a series now, and keeping them out of each other's way.

A page is present for as long as its event stream is open. Each web worker reports its own streams
in one row for each series, so a visitor costs no row, session or player.
"""

import random
from collections import Counter
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models.functions import Now

from gallery.play.models import Presence
from puzzles.index.selection import Selection
from puzzles.models import Series

LASTS = timedelta(seconds=15)
"""How long a report holds. It is timed by the database, as servers' clocks may differ."""
CANDIDATES = 64


class Present(NamedTuple):
    sections: Counter[int]
    """How many pages have each section in view."""
    numbers: Counter[int]
    """How many pages have each puzzle in play."""


def present_at(series: Series, besides: UUID | None = None) -> Present:
    """The pages of every worker, or of all but one."""
    present = Present(Counter(), Counter())
    reports = Presence.objects.filter(series=series, seen_at__gt=Now() - LASTS)
    reports = reports.exclude(worker=besides) if besides else reports
    for sections, numbers in reports.values_list("sections", "numbers"):
        present.sections.update(dict(sections))
        present.numbers.update(numbers)
    return present


def report(worker: UUID, series: Series, present: Present) -> None:
    """Replace what a worker has said of its pages at a series."""
    if not present.sections:
        Presence.objects.filter(series=series, worker=worker).delete()
        Presence.objects.filter(seen_at__lt=Now() - LASTS).delete()
        return
    row = Presence(worker=worker, series=series, seen_at=Now())
    row.sections, row.numbers = list(present.sections.items()), list(present.numbers.elements())
    Presence.objects.bulk_create(
        [row],
        update_conflicts=True,
        unique_fields=["series", "worker"],
        update_fields=["sections", "numbers", "seen_at"],
    )


def scatter(series: Series, unsolved: Selection, leaving: int | None, hardest: bool) -> int | None:
    """A puzzle drawn at random, and if possible one that nobody else is playing."""
    run = unsolved[:CANDIDATES] if hardest else unsolved.some(CANDIDATES)
    candidates = set(run) - {leaving}
    choices = candidates - present_at(series).numbers.keys() or candidates
    return random.choice(list(choices)) if choices else None
