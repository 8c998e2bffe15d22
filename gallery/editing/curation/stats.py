"""How players fare with puzzles."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from django.db.models import Count, Q

from gallery.editing.curation.models import Like
from gallery.play.models import Attempt
from gallery.progress.models import Solve
from gallery.site.templatetags.words import clock
from puzzles.catalogue import Entry
from puzzles.models import Series
from solver.core.play import Outcome


@dataclass
class Stats:
    attempts: int = 0
    wins: int = 0
    likes: int = 0
    times: list[int] = field(default_factory=list)
    """The milliseconds of each player's first win, if it had a time."""

    @property
    def solve_rate(self) -> str:
        """The share of attempts that were won."""
        return f"{self.wins / self.attempts:.0%}" if self.attempts else "–"

    @property
    def median_time(self) -> str:
        return clock(round(median(self.times))) if self.times else "–"


def stats_of(entries: Sequence[Entry]) -> list[Stats]:
    """The stats of some entries, in their order, with three queries a series."""
    found: dict[Series, dict[int, Stats]] = defaultdict(dict)
    for entry in entries:
        found[entry.series][entry.number] = Stats()
    for series, by_number in found.items():
        _fill(by_number, Q(series=series, number__in=list(by_number)))
    return [found[entry.series][entry.number] for entry in entries]


def _fill(by_number: dict[int, Stats], these: Q) -> None:
    # "Play again" makes an attempt before any move is made in it.
    attempts = Attempt.objects.filter(these, move_count__gt=0).values_list("number")
    won = Count("pk", filter=Q(outcome=Outcome.WON))
    for number, made, wins in attempts.annotate(made=Count("pk"), wins=won):
        by_number[number].attempts, by_number[number].wins = made, wins
    for number, likes in Like.objects.filter(these).values_list("number").annotate(Count("pk")):
        by_number[number].likes = likes
    timed = Solve.objects.filter(these, milliseconds__gt=0)
    for number, milliseconds in timed.values_list("number", "milliseconds"):
        by_number[number].times.append(milliseconds)
