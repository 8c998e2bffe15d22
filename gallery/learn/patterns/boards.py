"""From a page of the book to the catalogue: the boards of each size that show what it teaches."""

from collections.abc import Iterable
from typing import NamedTuple

from django.urls import reverse

from gallery.learn.patterns.book import Book, Figure, Frequency, Ranking
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from puzzles.models import Series
from solver.minesweeper.patterns.counts import Example
from solver.minesweeper.patterns.named import PATTERNS, Pattern

BOARDS_SHOWN = 3


class Board(NamedTuple):
    number: int
    url: str


class Boards(NamedTuple):
    """A few boards of one size to try."""

    links: list[Board]
    needed: bool
    """Whether each is known to have a round that offers nothing else."""


class Use(NamedTuple):
    """How many boards of a series have a pattern."""

    series: Series
    puzzles: int
    share: float
    boards: Boards


class Occurrence(NamedTuple):
    """How often the proofs of a series use a shape."""

    ranking: Ranking
    frequency: Frequency
    boards: Boards


def shares_of_boards(series: Series) -> dict[str, float]:
    """The share of a series's visible boards that have each pattern, by slug."""
    counts = Filters().counts_by_tag(Shelf(series).visible(), "patterns", PATTERNS)
    return {tag.slug: have / (have + lack or 1) for tag, (have, lack) in counts.items()}


def uses_of(pattern: Pattern, book: Book, all_series: Iterable[Series]) -> list[Use]:
    uses = []
    for series in all_series:
        shelf, ranking = Shelf(series), book.rankings.get(series.shape)
        having = shelf.select(Filters(patterns=1 << pattern.bit))
        boards = _best(shelf, ranking.counts.by_pattern.get(pattern.slug, []) if ranking else [])
        if not boards.links:
            boards = Boards(_links(series, having[:BOARDS_SHOWN]), needed=False)
        visible = shelf.index.total - len(shelf.hidden)
        uses.append(Use(series, len(having), len(having) / (visible or 1), boards))
    return uses


def occurrences_of(figure: Figure, book: Book) -> list[Occurrence]:
    return [
        Occurrence(ranking, ranking.frequencies[figure.slug], _boards_for(figure, ranking))
        for ranking in book.rankings.values()
    ]


def _boards_for(figure: Figure, ranking: Ranking) -> Boards:
    examples = ranking.counts.by_shape.get(figure.drawing)
    return _best(Shelf(ranking.series), examples) if examples else Boards([], needed=False)


def _best(shelf: Shelf, examples: list[Example]) -> Boards:
    """The visible boards that turn on something or, failing those, that merely have it."""
    visible = [example for example in examples if example.number not in shelf.hidden.numbers]
    needing = [example for example in visible if not example.avoidable]
    numbers = [example.number for example in needing or visible][:BOARDS_SHOWN]
    return Boards(_links(shelf.series, numbers), needed=bool(needing))


def _links(series: Series, numbers: Iterable[int]) -> list[Board]:
    return [Board(number, reverse("puzzle", args=[series.slug, number])) for number in numbers]
