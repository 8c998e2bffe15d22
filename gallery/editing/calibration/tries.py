"""First tries: the play that says most about how hard a puzzle is."""

from collections import Counter, defaultdict
from datetime import timedelta
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Case, Exists, OuterRef, Q, When
from django.utils import timezone
from numpy.typing import NDArray

from gallery.play.models import Attempt
from gallery.progress.models import Solve
from gallery.progress.pace import TIMED
from puzzles.catalogue import Shelf
from puzzles.index.kernels import Numbers
from puzzles.models import SAME_PUZZLE, Series
from solver.core.play import Outcome

LATEST = 50_000
"""How many are read by default, so that the work does not grow with the site."""
MOST_A_PLAYER = 200
"""In one series, so that no one player speaks for everybody."""
GIVEN_UP_AFTER = timedelta(days=1)


class Tries(NamedTuple):
    """The first tries at one series, as columns."""

    players: Numbers
    numbers: Numbers
    difficulties: Numbers
    solved: NDArray[np.bool_]
    """Whether it was won without help."""
    milliseconds: Numbers
    """0 unless it was solved, and took any time."""

    def where(self, wanted: NDArray[np.bool_]) -> "Tries":
        columns: list[Any] = [column[wanted] for column in self]
        return Tries(*columns)

    @property
    def timed(self) -> "Tries":
        return self.where(self.milliseconds > 0)


def first_tries(chosen: list[Series], latest: int = LATEST) -> dict[Series, Tries]:
    """The latest that have ended or been given up. Staff and hasty solves are left out."""
    is_idle = Q(moved_at__lt=timezone.now() - GIVEN_UP_AFTER)
    hasty = Solve.objects.filter(player=OuterRef("player"), hasty=True, **SAME_PUZZLE)
    time = Case(When(TIMED, then="milliseconds"))
    attempts = (
        Attempt.objects.filter(series__in=chosen, ordinal=1, move_count__gt=0)
        .filter(~Q(outcome=Outcome.PLAYING) | Q(current=False) | is_idle)
        .filter(~Exists(hasty))
        .exclude(player__user__is_staff=True)
        .order_by("-moved_at")
        .values_list("series", "player", "number", "outcome", "helped", time)
    )
    rows, seen = defaultdict(list), Counter[tuple[int, int]]()
    for series_id, player, number, outcome, helped, milliseconds in attempts[:latest].iterator():
        seen[series_id, player] += 1
        if seen[series_id, player] <= MOST_A_PLAYER:
            solved = outcome == Outcome.WON and not helped
            rows[series_id].append((player, number, solved, solved * (milliseconds or 0)))
    return {series: _columns(series, rows[series.pk]) for series in chosen}


def _columns(series: Series, rows: list[tuple[int, int | None, bool, int]]) -> Tries:
    players, numbers, solved, milliseconds = np.array(rows, np.int64).reshape(-1, 4).T
    index = Shelf(series).index
    difficulties = index.field("difficulty")[index.group_of[numbers - 1]]
    return Tries(players, numbers, difficulties, solved > 0, milliseconds)
