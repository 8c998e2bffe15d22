"""The book's first page at one size: its commonest shapes, and a chapter for each family."""

from itertools import groupby
from typing import NamedTuple

from gallery.learn.patterns.boards import Boards, boards_for, shares_of_boards
from gallery.learn.patterns.book import Frequency, Ranking
from gallery.learn.patterns.lessons import LESSONS, Lesson, reason_for
from puzzles.catalogue import Shelf
from solver.minesweeper.patterns.named import PATTERNS, Pattern

UNNAMED = {2: "Other pairs", 3: "Other steps of three numbers"}


class Section(NamedTuple):
    pattern: Pattern
    lesson: Lesson
    shapes: list[Frequency]
    share: float | None
    """Of the boards, where there are any."""


class Leader(NamedTuple):
    """One of the commonest shapes."""

    frequency: Frequency
    reason: tuple[str, ...]
    boards: Boards


def chapters(ranking: Ranking | None) -> list[tuple[str, list[Section]]]:
    shares = shares_of_boards(ranking.series) if ranking else {}
    shapes = ranking.by_name if ranking else {}
    sections = (
        Section(p, LESSONS[p.slug], shapes.get(p, []), shares.get(p.slug)) for p in PATTERNS
    )
    return [(name, [*group]) for name, group in groupby(sections, lambda s: s.pattern.family)]


def unnamed(ranking: Ranking) -> list[tuple[str, list[Frequency]]]:
    return [(name, ranking.by_name[n]) for n, name in UNNAMED.items() if n in ranking.by_name]


def leaders(ranking: Ranking) -> list[Leader]:
    shelf = Shelf(ranking.series)
    return [
        Leader(each, reason_for(each.figure.drawing), boards_for(each.figure, ranking, shelf))
        for each in ranking.commonest
    ]
