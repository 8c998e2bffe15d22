"""Hints from a player's own position, and the walkthrough of a certificate."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from solver.colour_nonogram import rules
from solver.colour_nonogram.engine.board import (
    ALLOWED,
    EVERY_LINE,
    board_of,
    keep_only,
    place,
    propagate,
    set_marks,
    sets_of,
    undo,
)
from solver.colour_nonogram.engine.contradictions import (
    chain_from,
    shortest_contradictions,
    steps_behind,
)
from solver.colour_nonogram.engine.grading import solve
from solver.colour_nonogram.engine.rounds import blank_desk, study
from solver.colour_nonogram.explain import claims
from solver.colour_nonogram.explain.tutor import Tutor
from solver.colour_nonogram.puzzle import ColourNonogram
from solver.colour_nonogram.techniques import CONTRADICTION, CROSS_CHECK, RANKS, RULING_OUT
from solver.core.certification import Certificate
from solver.core.phrases import Paragraph
from solver.core.play import Hint, Move, Outcome, View
from solver.nonogram.engine.bits import Integers, positions_in
from solver.nonogram.engine.board import MARKED, UNLIMITED, check_budget
from solver.nonogram.engine.steps import line_from
from solver.nonogram.explain.claims import MoreWrong
from solver.nonogram.rules import CLEAR

CANDIDATES = 20
"""How many wrong marks, notes or contradictions are compared to find the one easiest to tell."""


def hint(puzzle: ColourNonogram, view: View, budget: int) -> Hint | None:
    """A wrong mark if there is one, or else the simplest step. None once the puzzle is won."""
    rules.check_view(puzzle, view)
    if rules.outcome(puzzle, view) is Outcome.WON:
        return None
    tutor = Tutor(puzzle, board_of(puzzle, budget))
    picture, sets = solve(tutor.board), sets_of(puzzle, view)
    if not (sets & picture).all():
        return _wrong_mark(tutor, sets, picture)
    set_marks(tutor.board, sets)
    return _settling(tutor) or _cross_check(tutor) or _note(tutor) or _contradiction(tutor, picture)


def walkthrough(puzzle: ColourNonogram, certificate: Certificate, budget: int) -> Iterator[Hint]:
    """One hint a step, each told on the board as the hints before it leave it."""
    tutor = Tutor(puzzle, board := board_of(puzzle, UNLIMITED))
    for step in certificate:
        technique = RANKS[step["technique"]]
        if technique == CONTRADICTION:
            cell = step["cell"][0] * board.width + step["cell"][1]
            told = tutor.contradiction(chain_from(board, cell, step["assume"], EVERY_LINE))
        elif technique == CROSS_CHECK:
            told = tutor.cross_check(step["cell"][0], step["cell"][1], step["value"])
        elif technique == RULING_OUT:
            told = tutor.ruling_out(line_from(step, board.height), step["ruled_out"])
        else:
            told = tutor.settling(line_from(step, board.height), step["settled"], technique)
        for action, row, column in told.moves:
            keep_only(board, row, column, rules.KEPT_BY[action])
        yield told


def _settling(tutor: Tutor) -> Hint | None:
    """Of the steps with the simplest technique, the one that settles most."""
    board, desk = tutor.board, blank_desk(tutor.board)
    offers = [study(board, desk, line, True) for line in range(board.width + board.height)]
    if (technique := min(offers)) == CONTRADICTION:
        return None
    values = range(board.layers.shape[1])
    steps = {
        line: [(at, value) for value in values for at in positions_in(desk.offered, line, value)]
        for line, offer in enumerate(offers)
        if offer == technique
    }
    line = max(steps, key=lambda line: len(steps[line]))
    return tutor.settling(line, steps[line], technique)


def _after_a_wave(tutor: Tutor, was_open: NDArray[np.bool_]) -> list[int]:
    """Take one wave of line steps, and list the cells that are now settled."""
    propagate(tutor.board, EVERY_LINE, 1)
    return np.flatnonzero(was_open & (np.bitwise_count(tutor.board.sets) == 1)).tolist()


def _cross_check(tutor: Tutor) -> Hint | None:
    """Where no line settles a cell alone, what one wave settles is a cross-check."""
    board, keep = tutor.board, tutor.board.tally.item(MARKED)
    cells = _after_a_wave(tutor, np.bitwise_count(board.sets) > 1)
    values = [board.sets.item(cell).bit_length() - 1 for cell in cells[:CANDIDATES]]
    undo(board, keep)
    hints = (
        tutor.cross_check(*divmod(cell, board.width), value)
        for cell, value in zip(cells, values, strict=False)
    )
    return min(hints, key=lambda told: sum(map(len, told.reason)), default=None)


def _note(tutor: Tutor) -> Hint | None:
    """The first of the fewest notes that lead to a settled cell, if line steps lead to any."""
    board, keep = tutor.board, tutor.board.tally.item(MARKED)
    was_open, waves, marked = np.bitwise_count(board.sets) > 1, 0, -1
    cells: list[int] = []
    while not cells and marked != board.tally[MARKED]:
        marked, waves = board.tally.item(MARKED), waves + 1
        cells = _after_a_wave(tutor, was_open)
    undo(board, keep)
    routes = []
    for cell in cells[:CANDIDATES]:
        propagate(board, EVERY_LINE, waves)
        line, at, _ = board.trail[keep : board.tally[MARKED]].T
        places = np.where(
            line < board.height, line * board.width + at, at * board.width + line - board.height
        )
        routes.append(steps_behind(board, keep, (places == cell).astype(np.int64)))
    if not routes:
        return None
    route = min(routes, key=lambda steps: sum(len(pairs) for _, pairs in steps))
    return tutor.ruling_out(*route[0])


def _contradiction(tutor: Tutor, picture: Integers) -> Hint:
    """Found with every note made, and told without them: its chain makes those that it needs."""
    board, keep = tutor.board, tutor.board.tally.item(MARKED)
    propagate(board, EVERY_LINE, UNLIMITED)
    refuted = blank_desk(board).refuted
    pairs = refuted[: shortest_contradictions(board, picture, refuted)].tolist()
    check_budget(board)
    choices = {cell: board.sets.item(cell).bit_count() for cell, _ in pairs}
    pairs.sort(key=lambda pair: choices[pair[0]])
    undo(board, keep)
    chains = (chain_from(board, cell, value, EVERY_LINE) for cell, value in pairs[:CANDIDATES])
    return tutor.contradiction(min(chains, key=lambda each: (choices[each.cell], len(each.steps))))


def _wrong_mark(tutor: Tutor, sets: Integers, picture: Integers) -> Hint:
    """Point out a wrong mark: if possible, one that its own line shows up."""
    board, wrong = tutor.board, np.flatnonzero(sets & picture == 0).tolist()
    set_marks(board, np.where(sets & picture, sets, tutor.everything))
    keep, broken = board.tally.item(MARKED), list[tuple[int, int]]()
    for cell in wrong[:CANDIDATES]:
        row, column = divmod(cell, board.width)
        keep_only(board, row, column, sets.item(cell))
        for number in (row, board.height + column):
            if not place(board, number, board.layers[number], board.layers[ALLOWED]):
                broken.append((cell, number))
        undo(board, keep)
    cell, number = broken[0] if broken else (wrong[0], wrong[0] // board.width)
    (row, column), line = divmod(cell, board.width), tutor.line(number)
    mistake = claims.Mistake(column if line.is_row else row, sets.item(cell), bool(broken))
    reason = [Paragraph.of(line, mistake)]
    if len(wrong) > 1:
        reason.append(Paragraph.of(line, MoreWrong(len(wrong) - 1)))
    look, moves = f"A mark in {line} is wrong.", (Move(CLEAR, row, column),)
    return Hint(look, None, tuple(reason), (str(line),), (), moves)
