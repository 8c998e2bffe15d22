"""What the page says about a position."""

from decimal import Decimal
from typing import NamedTuple

from django.utils.functional import cached_property

from gallery.learn.analysis.forms import link_to
from solver.core.limits import WEB_BUDGET, OutOfBudget
from solver.core.play import Hint
from solver.minesweeper.explain.hints import safe_moves
from solver.minesweeper.explain.naming import MOST_NAMED, Namer
from solver.minesweeper.odds.chances import Analysis, analysis
from solver.minesweeper.odds.frontier import demand_of
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import Minefield
from solver.minesweeper.rules import REVEAL

MOST_MOVES = 30
MOST_DIGITS = 12


class SafeMove(NamedTuple):
    cells: set[int]
    title: str
    hint: Hint


class Findings:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.puzzle = Minefield.placeholder(position.size, position.mines)
        self.link = link_to(position)
        self.odds: Analysis | None
        try:
            self.odds = analysis(position, WEB_BUDGET)
        except OutOfBudget:
            self.odds = None
        self.moves = self._safe_moves() if self.odds and self.odds.safe else []

    @property
    def _decided(self) -> Analysis:
        assert self.odds, "only a decided position is asked for its figures"
        return self.odds

    @property
    def layouts(self) -> tuple[str, str]:
        """How many layouts agree: the figure and, where it is vast, its power of ten."""
        count = self._decided.layouts.count
        if count < 10**MOST_DIGITS:
            return f"{count:,}", ""
        figure, _, power = f"{Decimal(count):.1e}".partition("e+")
        return figure, power

    @property
    def proved_mines(self) -> int:
        return sum(self._decided.known.values())

    def _safe_moves(self) -> list[SafeMove]:
        moves, size = [], self.position.size
        for hint in safe_moves(self.position, WEB_BUDGET)[:MOST_MOVES]:
            cells = {move.index_in(size) for move in hint.moves if move.action == REVEAL}
            named = Namer(self.position).verdict(cells, is_mine=False)
            title = named if len(cells) <= MOST_NAMED else f"{len(cells):,} cells are safe"
            moves.append(SafeMove(cells, title, hint))
        return moves

    @property
    def unexplained(self) -> int:
        return len(set(self._decided.safe).difference(*(move.cells for move in self.moves)))

    @property
    def best_guess(self) -> str | None:
        """A cell with the least risk, unless every covered cell is a mine."""
        odds = self._decided
        doubtful = odds.mined.keys() - odds.known.keys()
        return self.position.name(min(sorted(doubtful), key=odds.chance)) if doubtful else None

    @cached_property
    def faulty(self) -> list[str]:
        """The numbers that have too few covered cells around them to be right."""
        numbers = (cell for cell, symbol in enumerate(self.position.view) if symbol.isdigit())
        return [
            self.position.name(cell)
            for cell in numbers
            if not demand_of(self.position, cell).is_possible
        ]
