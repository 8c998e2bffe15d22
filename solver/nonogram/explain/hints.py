"""Hints from a player's own position, and the walkthrough of a certificate."""

from collections.abc import Iterator

import numpy as np

from solver.core.certification import Certificate
from solver.core.grid import Cell, cell_name
from solver.core.limits import COMMAND_BUDGET, Refusal
from solver.core.phrases import Paragraph, is_long
from solver.core.play import Hint, Link, Move, Outcome, View
from solver.nonogram import rules
from solver.nonogram.engine.bits import Integers, positions_in
from solver.nonogram.engine.board import (
    NODES_LEFT,
    SIGNS,
    UNKNOWN,
    UNLIMITED,
    Board,
    board_of,
    check_budget,
    set_marks,
    values_of,
)
from solver.nonogram.engine.chains import chain_from
from solver.nonogram.engine.grading import solve
from solver.nonogram.engine.rounds import STALE, blank_desk, shortest_contradictions, study
from solver.nonogram.engine.steps import Chain, LineStep, Settled
from solver.nonogram.explain import claims
from solver.nonogram.explain.line_notes import Study
from solver.nonogram.explain.naming import Line
from solver.nonogram.explain.sentences import reason_for
from solver.nonogram.explain.short_chains import FEWEST_STEPS, Shortener
from solver.nonogram.puzzle import Nonogram
from solver.nonogram.techniques import CONTRADICTION, RANKS, TECHNIQUES

ACTIONS = (rules.CROSS, rules.FILL)
"""The move that gives a cell each value."""
CANDIDATES = 40
"""How many wrong marks, or contradictions, are compared to find the one easiest to tell."""
SHORTENED = 4
"""How many of those contradictions are searched for a shorter chain."""


def hint(puzzle: Nonogram, view: View, budget: int) -> Hint | None:
    """A wrong mark if there is one, or else the simplest step. None once the puzzle is won."""
    if len(view) != puzzle.size.area or not set(view) <= set(SIGNS):
        raise Refusal(f"that is not a view of a {puzzle.size} nonogram")
    if rules.outcome(puzzle, view) is Outcome.WON:
        return None
    tutor = _Tutor(puzzle, board_of(puzzle, budget))
    picture, marks = values_of(solve(tutor.board)), values_of(view)
    if (marks == 1 - picture).any():
        return tutor.wrong_mark(marks, picture)
    set_marks(tutor.board, marks)
    return tutor.simplest_line_step() or tutor.shortest_contradiction(picture)


def walkthrough(
    puzzle: Nonogram, certificate: Certificate, budget: int = COMMAND_BUDGET
) -> Iterator[Hint]:
    """One hint a step, each told on the board as the hints before it leave it.

    The budget is for shortening contradictions. Once it is spent they are told as certified.
    """
    tutor = _Tutor(puzzle, board_of(puzzle, UNLIMITED))
    marks = np.full(puzzle.size.area, UNKNOWN, np.int64)
    for step in certificate:
        set_marks(tutor.board, marks)
        technique, height = RANKS[step["technique"]], puzzle.size.height
        if technique == CONTRADICTION:
            shortener = Shortener(tutor.board)
            chain = shortener.replayed(Chain.from_json(step, height))
            told = tutor.tell_chain(shortener.shortened(chain) if budget > 0 else chain)
            budget -= shortener.spent
        else:
            told = tutor.tell_line_step(LineStep.from_json(step, height), technique)
        for move in told.moves:
            marks[move.index_in(puzzle.size)] = ACTIONS.index(move.action)
        yield told


class _Tutor:
    """Tells steps from the marks on its board."""

    def __init__(self, puzzle: Nonogram, board: Board) -> None:
        self.puzzle, self.board, self.desk = puzzle, board, blank_desk(puzzle.size)

    def line(self, number: int) -> Line:
        return Line.numbered(self.puzzle, number)

    def simplest_line_step(self) -> Hint | None:
        """Of the steps with the simplest technique, the one that settles most."""
        offers = [study(self.board, self.desk, line) for line in range(sum(self.puzzle.size))]
        technique = min(offers)
        if technique == CONTRADICTION:
            return None
        steps = [self.offered(line) for line, offer in enumerate(offers) if offer == technique]
        return self.tell_line_step(max(steps, key=lambda step: len(step.cells)), technique)

    def offered(self, line: int) -> LineStep:
        table = self.desk.offered
        return LineStep(line, {at: v for v in (0, 1) for at in positions_in(table, line, v)})

    def shortest_contradiction(self, picture: Integers) -> Hint:
        count = shortest_contradictions(self.board, self.desk, picture)
        chains = [
            chain_from(self.board, divmod(index, self.board.width), 1 - int(picture[index]))
            for index in self.desk.refuted[: min(count, CANDIDATES)].tolist()
        ]
        check_budget(self.board)
        chains.sort(key=lambda chain: len(chain.steps))
        best, shortener = chains[0], Shortener(self.board)
        for chain in chains[:SHORTENED]:
            if len(best.steps) > FEWEST_STEPS:
                best = min(best, shortener.shortened(chain), key=lambda chain: len(chain.steps))
        self.board.tally[NODES_LEFT] -= shortener.spent
        check_budget(self.board)
        return self.tell_chain(best)

    def tell_line_step(self, step: LineStep, technique: int) -> Hint:
        line = self.line(step.line)
        seen = Study.of(self.board, self.desk, step.line, line, step.cells)
        return Hint(
            look=f"Look at {line}.",
            technique=TECHNIQUES[technique].slug,
            reason=reason_for(seen, technique),
            clues=(str(line),),
            cells=tuple(line.cell(at) for piece in seen.pieces for at in piece.cells),
            moves=tuple(Move(ACTIONS[step.cells[at]], *line.cell(at)) for at in sorted(step.cells)),
        )

    def tell_chain(self, chain: Chain) -> Hint:
        (row, column), value = chain.cell, 1 - chain.assumed
        pencilled = {chain.cell: chain.assumed}
        reason = [Paragraph.of(self.line(row), claims.Suppose(column, chain.assumed))]
        links = [Link((), (chain.cell,), _moves(pencilled))]
        for number, cells in (*chain.steps, (chain.broken_line, {})):
            line = self.line(number)
            given = _along(line, pencilled)
            claim = claims.WouldNeed(given, cells) if cells else claims.WouldBreak(given)
            pencilled |= {line.cell(at): proved for at, proved in cells.items()}
            reason.append(Paragraph.of(line, claim))
            links.append(
                Link((str(line),), tuple(map(line.cell, cells or given)), _moves(pencilled))
            )
        reason.append(Paragraph.of(self.line(row), claims.MustBe(column, value)))
        links.append(Link((), (), ()))
        return Hint(
            look=f"Think about {cell_name(row, column)}, and what would follow from each value.",
            technique=TECHNIQUES[CONTRADICTION].slug,
            reason=tuple(reason),
            clues=tuple(dict.fromkeys(clue for link in links for clue in link.clues)),
            cells=tuple(pencilled)[1:],
            moves=_moves({chain.cell: value}),
            links=tuple(links) if is_long(reason) else (),
        )

    def wrong_mark(self, marks: Integers, picture: Integers) -> Hint:
        """Point out a wrong mark: if possible, one that its own line shows up."""
        wrong = np.flatnonzero(marks == 1 - picture).tolist()
        index, broken = self.shown_up(np.where(marks == picture, marks, UNKNOWN), wrong, picture)
        (row, column), value = divmod(index, self.board.width), int(picture[index])
        line = broken or self.line(row)
        at = column if line.is_row else row
        reason = [
            Paragraph.of(line, claims.WrongMark(at, 1 - value, breaks_line=bool(broken))),
            Paragraph.of(line, claims.MustBe(at, value)),
        ]
        if len(wrong) > 1:
            reason.append(Paragraph.of(line, claims.MoreWrong(len(wrong) - 1)))
        return Hint(
            look=f"A mark in {line} is wrong.",
            technique=None,
            reason=tuple(reason),
            clues=(str(line),),
            cells=(),
            moves=_moves({(row, column): value}),
        )

    def shown_up(
        self, right: Integers, wrong: list[int], picture: Integers
    ) -> tuple[int, Line | None]:
        """A wrong mark and a line that it breaks even when every other mistake is taken back."""
        for index in wrong[:CANDIDATES]:
            right[index] = 1 - picture[index]
            set_marks(self.board, right)
            right[index] = UNKNOWN
            row, column = divmod(index, self.board.width)
            for line in (row, self.board.height + column):
                if study(self.board, self.desk, line) == STALE:
                    return index, self.line(line)
        return wrong[0], None


def _moves(values: dict[Cell, int]) -> tuple[Move, ...]:
    return tuple(Move(ACTIONS[value], *cell) for cell, value in values.items())


def _along(line: Line, values: dict[Cell, int]) -> Settled:
    return {at: values[line.cell(at)] for at in range(line.length) if line.cell(at) in values}
