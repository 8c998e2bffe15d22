"""A series by grade, difficulty, technique and density, as bars that are split by grade."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from solver.core.difficulty import EASIEST, HARDEST
from solver.core.profile import GRADES

BAND = 5
"""How many difficulties one bar holds."""


class Part(NamedTuple):
    """One grade's stretch of a bar. Its place and length are percentages of the longest bar."""

    grade: str
    puzzles: int
    start: float
    length: float


class Bar(NamedTuple):
    label: str
    query: str
    """The wall's filter for these puzzles."""
    puzzles: int
    share: str
    parts: list[Part]


class Charts:
    def __init__(self, shelf: Shelf) -> None:
        self.series = shelf.series
        self._game = shelf.series.game
        self._population = shelf.visible()
        self._filters = [Filters(grades=(grade,)) for grade in GRADES.values()]
        self.total = int(self._population.totals.sum())

    def by_grade(self) -> list[Bar]:
        counts = Filters().spread(self._population, "grade")
        rows = {
            (slug.capitalize(), slug): [counts.get(g, 0) * (g is grade) for g in GRADES.values()]
            for slug, grade in GRADES.items()
        }
        return self._bars("grade", rows)

    def by_difficulty(self) -> list[Bar]:
        counts = [filters.spread(self._population, "difficulty") for filters in self._filters]
        bands = (range(low, low + BAND) for low in range(EASIEST, HARDEST, BAND))
        rows = {
            (f"{band[0]}–{band[-1]}", f"{band[0]}-{band[-1]}"): [
                sum(of_grade.get(value, 0) for value in band) for of_grade in counts
            ]
            for band in bands
        }
        return self._bars("difficulty", rows)

    def median_difficulty(self) -> int | None:
        counts = Filters().spread(self._population, "difficulty")
        below = zip(counts, accumulate(counts.values()), strict=True)
        return next((value for value, count in below if 2 * count >= self.total), None)

    def by_technique(self) -> list[Bar]:
        tags = self._game.techniques
        counts = [f.counts_by_tag(self._population, "techniques", tags) for f in self._filters]
        rows = {(tag.name, tag.slug): [of_grade[tag][0] for of_grade in counts] for tag in tags}
        return self._bars("technique", rows)

    def by_density(self) -> list[Bar]:
        counts = [filters.spread(self._population, "marks") for filters in self._filters]
        seen = set[int]().union(*counts)
        rows = {
            (str(marks), str(marks)): [of_grade.get(marks, 0) for of_grade in counts]
            for marks in range(min(seen, default=0), max(seen, default=-1) + 1)
        }
        return self._bars(self._game.marks.slug, rows)

    def _bars(self, key: str, rows: Mapping[tuple[str, str], Sequence[int]]) -> list[Bar]:
        """A chart's bars, from each one's label, filter value and count in each grade."""
        scale = 100 / max([1, *map(sum, rows.values())])
        return [
            Bar(label, f"{key}={value}", sum(row), share(sum(row), self.total), _parts(row, scale))
            for (label, value), row in rows.items()
        ]


def _parts(counts: Sequence[int], scale: float) -> list[Part]:
    return [
        Part(grade, count, round(sum(counts[:place]) * scale, 2), round(count * scale, 2))
        for place, (grade, count) in enumerate(zip(GRADES, counts, strict=True))
    ]


def share(count: int, total: int) -> str:
    """A count as a percentage. A few are never rounded to none, nor nearly all to all."""
    if count in (0, total):
        return "100%" if count else "0%"
    text = f"{count / total:.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)
