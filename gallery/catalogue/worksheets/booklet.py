"""A booklet: some puzzles as they are printed, in pages, and their answers after them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from django.utils.functional import cached_property

from gallery.catalogue.walls.browse import Card
from gallery.catalogue.worksheets.figures import Figure
from gallery.catalogue.worksheets.layout import TO_CHECK, TO_SOLVE, Paper, Place, Row, set_in_pages
from gallery.site.solver_pool import in_pool
from puzzles.catalogue import Entry
from solver.core.limits import WEB_BUDGET
from solver.core.paper import Printed

MOST_PUZZLES = 60
MOST_CELLS = 30_000
BOARD_BUDGET = WEB_BUDGET // 5
"""The same for every board, so that it prints alike in every booklet."""

# Millimetres that paper.css needs for words. Where it needs more, the figures give way.
TITLE = 13
RULES = 10
CREDIT_LINE = 3.2
LETTERS_A_LINE = 140


@dataclass(frozen=True)
class Exercise:
    """A puzzle at its place in a booklet."""

    position: int
    card: Card

    @property
    def entry(self) -> Entry:
        return self.card.entry

    @cached_property
    def printed(self) -> Printed:
        game, puzzle, grade = self.entry.game, self.entry.puzzle, self.entry.profile.grade
        if game.looks.printed:
            return in_pool(game.looks.printed, puzzle, grade, BOARD_BUDGET)
        return Printed(game.looks.sketch(puzzle, game.rules.start(puzzle)), grade)

    @property
    def credit(self) -> str:
        return self.entry.curation.credit_line if self.entry.curation else ""


class Page(NamedTuple):
    rows: list[Row[Exercise]]
    of_answers: bool
    opens_part: bool

    @property
    def credits(self) -> dict[str, list[int]]:
        """Each credit, with the positions of the puzzles that it is for."""
        positions = defaultdict(list)
        for place in (place for row in self.rows for place in row.places):
            if credit := place.item.credit:
                positions[credit].append(place.item.position)
        return dict(positions)


class Booklet:
    def __init__(self, cards: Sequence[Card], first: int, paper: Paper) -> None:
        """Takes as many of the cards as one request can print."""
        cells = accumulate(card.entry.puzzle.size.area for card in cards)
        taken = [card for card, total in zip(cards, cells, strict=True) if total <= MOST_CELLS]
        self.cards, self.paper = taken, paper
        self.exercises = [Exercise(position, card) for position, card in enumerate(taken, first)]
        self.games = list(dict.fromkeys(card.entry.game for card in taken))

    @property
    def is_solved(self) -> bool:
        return all(card.solved for card in self.cards)

    @property
    def may_help(self) -> bool:
        """Whether the puzzles themselves may show the visitor more than a player is told."""
        return any(card.entry.game.looks.printed and not card.solved for card in self.cards)

    @property
    def helped(self) -> list[Card]:
        return [each.card for each in self.exercises if each.printed.helps]

    def puzzle_pages(self) -> list[Page]:
        places = [Place(each, Figure(each.printed.sketch)) for each in self.exercises]
        head = TITLE + RULES * len(self.games)
        pages = set_in_pages(places, self.paper, TO_SOLVE, head, self._room_for_credits)
        return [Page(rows, False, not number) for number, rows in enumerate(pages)]

    def answer_pages(self) -> list[Page]:
        places = [Place(each, _answer_to(each.entry)) for each in self.exercises]
        pages = set_in_pages(places, self.paper, TO_CHECK, TITLE, self._room_for_credits)
        return [Page(rows, True, not number) for number, rows in enumerate(pages)]

    @property
    def _room_for_credits(self) -> float:
        """Enough for a page with three different ones."""
        lengths = sorted(map(len, {each.credit for each in self.exercises} - {""}))[-3:]
        return CREDIT_LINE * sum(1 + length // LETTERS_A_LINE for length in lengths)


def _answer_to(entry: Entry) -> Figure:
    return Figure(entry.game.looks.sketch(entry.puzzle, entry.game.rules.solution(entry.puzzle)))
