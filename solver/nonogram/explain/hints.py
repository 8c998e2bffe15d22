"""Hints from a player's own position, and the walkthrough of a certificate."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

import numpy as np

from solver.certification import Certificate
from solver.grid import Cell, cell_name
from solver.limits import Refusal
from solver.nonogram import rules
from solver.nonogram.engine.bits import Integers, positions_in
from solver.nonogram.engine.board import (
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
from solver.nonogram.engine.steps import VALUE_NAMES, Chain, Json, LineStep, Settled
from solver.nonogram.explain.line_notes import Study
from solver.nonogram.explain.naming import Line, counted
from solver.nonogram.explain.sentences import reason_for
from solver.nonogram.puzzle import Nonogram
from solver.nonogram.techniques import CONTRADICTION, RANKS, TECHNIQUES
from solver.play import Hint, Move, Outcome, View

ACTIONS = (rules.CROSS, rules.FILL)
"""The move that gives a cell each value."""
CANDIDATES = 40
"""How many wrong marks, or contradictions, are compared to find the one easiest to tell."""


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


def walkthrough(puzzle: Nonogram, certificate: Certificate) -> Iterator[Hint]:
    """One hint for each step, told from the marks with which its round began."""
    tutor = _Tutor(puzzle, board_of(puzzle, UNLIMITED))
    marks = np.full(puzzle.size.area, UNKNOWN, np.int64)
    for _, steps in groupby(certificate, key=itemgetter("round")):
        set_marks(tutor.board, marks)
        for step in steps:
            told = tutor.retell(step)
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
        return self.tell_chain(min(chains, key=lambda chain: len(chain.steps)))

    def retell(self, step: Json) -> Hint:
        technique, height = RANKS[step["technique"]], self.board.height
        if technique == CONTRADICTION:
            return self.tell_chain(Chain.from_json(step, height))
        return self.tell_line_step(LineStep.from_json(step, height), technique)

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
        name, supposed = cell_name(*chain.cell), {chain.cell: chain.assumed}
        reason, lines = [f"Suppose {name} were {VALUE_NAMES[chain.assumed]}."], []
        for step in chain.steps:
            lines.append(line := self.line(step.line))
            reason.append(
                f"With {line.values(_along(line, supposed))}, {line} (clue {line.numbers}) "
                f"would need {line.values(step.cells)}."
            )
            supposed |= {line.cell(at): value for at, value in step.cells.items()}
        lines.append(line := self.line(chain.broken_line))
        reason += [
            f"But with {line.values(_along(line, supposed))}, "
            f"{line} has no way to fit its clue {line.numbers}.",
            f"So {name} must be {VALUE_NAMES[1 - chain.assumed]}.",
        ]
        return Hint(
            look=f"No single line settles a cell here. Think about {name}.",
            technique=TECHNIQUES[CONTRADICTION].slug,
            reason=tuple(reason),
            clues=tuple(dict.fromkeys(map(str, lines))),
            cells=tuple(supposed)[1:],
            moves=(Move(ACTIONS[1 - chain.assumed], *chain.cell),),
        )

    def wrong_mark(self, marks: Integers, picture: Integers) -> Hint:
        """Point out a wrong mark: if possible, one that its own line shows up."""
        wrong = np.flatnonzero(marks == 1 - picture).tolist()
        index, line = self.shown_up(np.where(marks == picture, marks, UNKNOWN), wrong, picture)
        cell, value = divmod(index, self.board.width), int(picture[index])
        name, marked = cell_name(*cell), ("filled", "crossed out")[value]
        if line:
            why = f"With {name} {marked}, {line} has no way to fit its clue {line.numbers}."
        else:
            why = f"With {name} {marked}, no picture fits all the clues in the end."
        reason = [why, f"So {name} must be {VALUE_NAMES[value]}."]
        if len(wrong) > 1:
            reason.append(f"You have {counted(len(wrong) - 1, 'more wrong mark')} to find.")
        return Hint(
            look=f"A mark in {line or self.line(cell[0])} is wrong.",
            technique=None,
            reason=tuple(reason),
            clues=(str(line or self.line(cell[0])),),
            cells=(),
            moves=(Move(ACTIONS[value], *cell),),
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


def _along(line: Line, values: dict[Cell, int]) -> Settled:
    return {at: values[line.cell(at)] for at in range(line.length) if line.cell(at) in values}
