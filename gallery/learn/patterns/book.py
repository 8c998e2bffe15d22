"""The pattern book: the counts of every series, put together by shape and by name."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from django.utils.functional import cached_property

from gallery.learn.patterns import counting
from puzzles.models import Series
from solver.minesweeper.patterns.counts import Counts
from solver.minesweeper.patterns.named import Pattern, patterns_of
from solver.minesweeper.patterns.shapes import Sighting, StepShape

COMMONEST = 10
USUAL_SIZE = "30x16-99"
"""Expert, by which the book ranks its shapes until the reader chooses another size."""

_TO_SLUG = str.maketrans("/.", "-x")


@dataclass(frozen=True)
class Figure:
    """A shape in the book."""

    drawing: str

    @property
    def slug(self) -> str:
        return self.drawing.translate(_TO_SLUG)

    @cached_property
    def shape(self) -> StepShape:
        return StepShape.from_drawing(self.drawing)

    @cached_property
    def patterns(self) -> tuple[Pattern, ...]:
        """Those that the shape shows wherever it lies."""
        return patterns_of(Sighting(len(self.shape.numbers), self.shape))

    @property
    def pattern(self) -> Pattern | None:
        """The name under which it is listed."""
        return self.patterns[-1] if self.patterns else None

    @property
    def name(self) -> str:
        reads = "-".join(map(str, self.shape.reads))
        return self.pattern.name if self.pattern else f"Unnamed {reads}"


class Frequency(NamedTuple):
    """How often the proofs of one size use a shape. One that they never use has no rank."""

    figure: Figure
    steps: int
    share: float
    """Of all their steps of two or three numbers, from 0 to 1."""
    rank: int | None


@dataclass(frozen=True)
class Ranking:
    """Every shape in the book, from the commonest at one size to the rarest."""

    series: Series
    counts: Counts
    frequencies: dict[str, Frequency] = field(repr=False)
    """By the figure's slug."""

    @property
    def steps(self) -> int:
        return self.counts.steps.total()

    @cached_property
    def commonest(self) -> list[Frequency]:
        return [each for each in self.frequencies.values() if each.steps][:COMMONEST]

    @property
    def coverage(self) -> float:
        """The share of all steps of two or three numbers that the commonest shapes make."""
        return sum(each.share for each in self.commonest)

    def showing(self, pattern: Pattern) -> list[Frequency]:
        return [each for each in self.frequencies.values() if pattern in each.figure.patterns]


@dataclass(frozen=True, eq=False)
class Book:
    figures: dict[str, Figure]
    """By slug."""
    rankings: dict[str, Ranking]
    """By the shape of each series that has been counted, smallest first."""

    @property
    def boards(self) -> int:
        return sum(ranking.counts.boards for ranking in self.rankings.values())

    @property
    def usual(self) -> Ranking | None:
        return self.rankings.get(USUAL_SIZE) or next(reversed(self.rankings.values()), None)


def open_book(all_series: Iterable[Series]) -> Book:
    """The book as it was last counted. A process reads the files again only when they change."""
    return _book(tuple((series, _stamp(series)) for series in all_series))


def _stamp(series: Series) -> tuple[object, ...]:
    try:
        status = counting.path_of(series).stat()
    except OSError:
        return ()
    return series.identity, series.name, series.count, status.st_ino, status.st_mtime_ns


@lru_cache(maxsize=1)
def _book(stamped: tuple[tuple[Series, object], ...]) -> Book:
    counted = {series: counting.load(series) for series, _ in stamped}
    # Where a size cannot tell two shapes apart, the one that is commoner on an average size leads.
    overall: dict[str, float] = defaultdict(float)
    for counts in counted.values():
        total = counts.steps.total()
        for drawing, steps in counts.steps.items():
            overall[drawing] += steps / total
    figures = [Figure(drawing) for drawing in sorted(overall, key=lambda d: (-overall[d], d))]
    return Book(
        {figure.slug: figure for figure in figures},
        {
            series.shape: _ranking(series, counts, figures)
            for series, counts in counted.items()
            if counts.boards
        },
    )


def _ranking(series: Series, counts: Counts, figures: list[Figure]) -> Ranking:
    total, frequencies = counts.steps.total() or 1, {}
    ranks: dict[int, int] = {}
    for place, figure in enumerate(sorted(figures, key=lambda f: -counts.steps[f.drawing]), 1):
        steps = counts.steps[figure.drawing]
        rank = ranks.setdefault(steps, place) if steps else None
        frequencies[figure.slug] = Frequency(figure, steps, steps / total, rank)
    return Ranking(series, counts, frequencies)
