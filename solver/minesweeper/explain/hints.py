"""Hints, walkthroughs and explained safe moves. None of them looks at a hidden mine."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from solver.certification import Certificate
from solver.limits import COMMAND_BUDGET, Meter, OutOfBudget
from solver.minesweeper import rules
from solver.minesweeper.engine.steps import Step, simplest_steps
from solver.minesweeper.explain.safe_cell import SafeCellExplainer
from solver.minesweeper.explain.step_hint import Explainer
from solver.minesweeper.odds.chances import Analysis, analysis
from solver.minesweeper.odds.frontier import Known, demands_of
from solver.minesweeper.odds.provable import prove
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import Minefield
from solver.play import Hint, Outcome, View


def hint(puzzle: Minefield, view: View, budget: int) -> Hint | None:
    """The hint for a game, or None if it is over or needs a guess. Raises OutOfBudget."""
    if rules.outcome(puzzle, view) != Outcome.PLAYING:
        return None
    return hint_for(Position.of(puzzle, view), budget)


def hint_for(position: Position, budget: int) -> Hint | None:
    """The hint for a consistent position, or None if it has no step on offer."""
    meter = Meter(budget)
    known = prove(set(_flags(position)), position, demands_of(position, meter), meter)
    flags = _proved_flags(position, known)
    # Cells are proved in order of effort, so the first wrong flag is among the plainest.
    for cell, is_mine in known.items():
        if not is_mine and position.view[cell] == rules.FLAG:
            return _wrong_flag(
                position.name(cell), SafeCellExplainer(position, flags, meter).why_safe(cell)
            )
    step = _simplest_step(position, flags, meter)
    return Explainer(position, flags, meter).step(step, in_full=False) if step else None


def walkthrough(puzzle: Minefield, certificate: Certificate) -> Iterator[Hint]:
    """One hint a step, each told on the board as the hints before it leave it.

    The steps share one budget, so a very long walkthrough may end in OutOfBudget.
    """
    view, meter = rules.start(puzzle), Meter(COMMAND_BUDGET)
    flags: dict[int, bool] = {}
    for entry in certificate:
        clues, safe, mines = (tuple(map(tuple, entry[key])) for key in ("clues", "safe", "mines"))
        step = Step(entry["technique"], clues, entry["counter"], safe, mines)
        told = Explainer(Position.of(puzzle, view), flags, meter).step(step, in_full=True)
        yield told
        for move in told.moves:
            view = rules.apply(puzzle, view, move)
            if move.action == rules.PLANT:
                flags[move.index_in(puzzle.size)] = True


def safe_moves(position: Position, budget: int) -> list[Hint]:
    """Hints that between them explain every provably safe cell, shortest first.

    Raises OutOfBudget if the odds are out of reach. If only the telling is, the list is cut short.
    """
    meter = Meter(budget)
    odds = analysis(position, meter)
    hints: list[Hint] = []
    if not odds.safe:
        return hints
    untold = set(odds.safe)
    with suppress(OutOfBudget):
        explainer = SafeCellExplainer(position, _proved_flags(position, odds.known), meter)
        for cell in (*explainer.by_numbers, *odds.safe):
            if cell in untold:
                hints.append(explainer.why_safe(cell))
                untold -= {move.index_in(position.size) for move in hints[-1].moves}
    return sorted(hints, key=lambda hint: len(hint.reason))


def safe_move(position: Position, odds: Analysis, meter: Meter) -> Hint:
    """The plainest safe move of a position that has one."""
    known = odds.known
    flags = _proved_flags(position, known)
    step = _simplest_step(position, flags, meter)
    if not (step and step.safe):
        step = _simplest_step(position, {cell: True for cell in known if known[cell]}, meter)
    assert step, "a provably safe cell is on offer as a step"
    row, column = step.safe[0]
    cell = row * position.size.width + column
    return SafeCellExplainer(position, flags, meter).why_safe(cell)


def _wrong_flag(name: str, why: Hint) -> Hint:
    reason = (*why.reason, f"Your flag at {name} is wrong: take it off, and open the cell.")
    return replace(why, look=f"Check your flag at {name}.", technique=None, reason=reason)


def _flags(position: Position) -> list[int]:
    return [cell for cell, symbol in enumerate(position.view) if symbol == rules.FLAG]


def _proved_flags(position: Position, known: Known) -> Known:
    return {cell: True for cell in _flags(position) if known.get(cell)}


def _simplest_step(position: Position, mines: Known, meter: Meter) -> Step | None:
    """Of the simplest steps on offer, one with few clues, and one that opens a cell if any does."""
    proved = [divmod(cell, position.size.width) for cell in mines]
    steps = simplest_steps(position.size, position.view, position.mines, proved, meter.left)
    return min(steps, key=lambda step: (len(step.clues), not step.safe, step.clues), default=None)
