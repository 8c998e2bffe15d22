"""Whether a player is getting quicker. Only times on like puzzles can tell."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from statistics import median
from typing import NamedTuple

import numpy as np
from django.db.models import Case, When

from gallery.community.me.charts import Chart, Point, chart_of
from gallery.community.me.history import ended_games
from gallery.community.rankings.leaderboards import title_of
from gallery.players.models import Player
from gallery.progress.pace import TIMED
from gallery.site.templatetags.words import clock
from puzzles.catalogue import Shelf
from puzzles.index.populations import field_of
from solver.core.profile import Grade

GAMES_READ = 250
RUN = 5
"""The fewest wins of which a point is the median."""
LEAST_WINS = 2 * RUN
MOST_POINTS = 20

Win = tuple[datetime, int]


class Pace(NamedTuple):
    title: str
    wins: int
    chart: Chart


def paces_of(player: Player | None, shelves: Mapping[int, Shelf]) -> dict[str, Pace]:
    """By game, the times on the kind of puzzle that the player has lately won most."""
    alike = _wins_alike(player, shelves) if player else {}
    most_won_last = sorted(alike, key=lambda key: len(alike[key]))
    chosen = {kind: (title, alike[kind, title]) for kind, title in most_won_last}
    return {
        kind: Pace(title, len(wins), chart_of(_medians(wins[::-1]), clock))
        for kind, (title, wins) in chosen.items()
        if len(wins) >= LEAST_WINS
    }


def _wins_alike(player: Player, shelves: Mapping[int, Shelf]) -> dict[tuple[str, str], list[Win]]:
    """Unaided wins at first sight, by game and by series and grade, or kind of free play."""
    names = {pk: str(shelf.series) for pk, shelf in shelves.items()}
    latest = ended_games(player.pk).values_list(
        *("kind", "subject", "series", "number", "rule_set"),
        *("outcome", "ordinal", "helped", "moved_at"),
        Case(When(TIMED, then="milliseconds")),
    )[:GAMES_READ]
    alike = defaultdict(list)
    for kind, subject, series, number, free, outcome, go, helped, at, time in latest:
        if outcome != "won" or helped or not time:
            continue
        if free:
            alike[kind, title_of(subject)].append((at, time))
        elif go == 1 and series in shelves:
            index = shelves[series].index
            grade = Grade(int(field_of(index.codes[index.group_of[number - 1]], "grade")))
            alike[kind, f"{names[series]}, {grade.slug}"].append((at, time))
    return alike


def _medians(wins: Sequence[Win]) -> list[Point]:
    """The median of each run of wins, in the band of its middle half."""
    runs = np.array_split(np.arange(len(wins)), min(MOST_POINTS, len(wins) // RUN))
    points = []
    for run in runs:
        times = sorted(wins[place][1] for place in run)
        quarter = len(times) // 4
        points.append(Point(wins[run[-1]][0], median(times), times[quarter], times[-1 - quarter]))
    return points
