"""What a player's ledgers tell: progress by grade, and best times."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from django.utils.functional import cached_property

from gallery.players.models import Player
from gallery.progress.models import Ledger
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from puzzles.models import Series
from solver.core.profile import GRADES
from solver.game import Game
from solver.games import GAMES


class GradeProgress(NamedTuple):
    grade: str
    solved: int
    total: int
    milliseconds: int | None
    """The best unaided time."""
    number: int | None
    """The puzzle on which it was set, unless that is now hidden."""


class SeriesProgress(NamedTuple):
    series: Series
    grades: list[GradeProgress]


@dataclass(frozen=True)
class Skill:
    """A player's record at one game."""

    game: Game[Any]
    ledgers: list[Ledger]

    @property
    def solved(self) -> int:
        return sum(ledger.count for ledger in self.ledgers)

    @property
    def pure(self) -> int:
        return sum(ledger.pure.get(grade, 0) for ledger in self.ledgers for grade in GRADES)

    @cached_property
    def shelves(self) -> dict[int, Shelf]:
        return {ledger.series_id: Shelf(ledger.series) for ledger in self.ledgers}

    def progress(self) -> list[SeriesProgress]:
        return [
            SeriesProgress(ledger.series, _by_grade(ledger, self.shelves[ledger.series_id]))
            for ledger in self.ledgers
        ]

    def bests(self) -> list[tuple[Series, str, int]]:
        """In each series, the hardest grade that has a best time, and that time."""
        return [
            (ledger.series, grade, ledger.best[grade][0])
            for ledger in self.ledgers
            if (grade := next((slug for slug in reversed(GRADES) if slug in ledger.best), None))
        ]


def skills_of(player: Player | None) -> list[Skill]:
    ledgers = player.ledgers.select_related("series") if player else []
    in_order = sorted(ledgers, key=lambda ledger: ledger.series.place)
    return [
        Skill(game, [ledger for ledger in in_order if ledger.series.game is game])
        for game in GAMES.values()
    ]


def _by_grade(ledger: Ledger, shelf: Shelf) -> list[GradeProgress]:
    """A player's progress in a series, by grade.

    Hidden puzzles are in both counts, since a solve outlasts the hiding of its puzzle.
    """
    rows = []
    totals = Filters().spread(shelf.index, "grade")
    for slug, grade in GRADES.items():
        milliseconds, number = ledger.best.get(slug, (None, None))
        if number and shelf.hidden.holds(np.array([number]))[0]:
            number = None
        solved = ledger.solved.get(slug, 0)
        rows.append(GradeProgress(slug, solved, totals.get(grade, 0), milliseconds, number))
    return rows
