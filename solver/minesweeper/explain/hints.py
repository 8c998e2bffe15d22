"""Hints, walkthroughs and explained safe moves. None of them looks at a hidden mine."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from solver.core.certification import Certificate
from solver.core.limits import COMMAND_BUDGET, Meter, OutOfBudget
from solver.core.phrases import is_long
from solver.core.play import Hint, Outcome, View
from solver.minesweeper import rules
from solver.minesweeper.engine.steps import Step, simplest_steps
from solver.minesweeper.explain.one_cell import CellExplainer
from solver.minesweeper.explain.step_hint import Explainer
from solver.minesweeper.odds.chances import Analysis, analysis
from solver.minesweeper.odds.frontier import Known, demands_of
from solver.minesweeper.odds.provable import prove
from solver.minesweeper.patterns.named import PATTERNS
from solver.minesweeper.patterns.tagging import Tagger
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import Minefield

CANDIDATES = 4
"""How many steps, or safe cells, may be told to find one whose reason is short."""
RARITY = {pattern.slug: place for place, pattern in enumerate(PATTERNS, 2)} | {
    "two-between-ones": 1
}
"""Patterns are listed from common to rare, but 1>2<1 is commoner than the corners before it."""


def hint(puzzle: Minefield, view: View, budget: int) -> Hint | None:
    """The hint for a game, or None if it is over or needs a guess. Raises OutOfBudget."""
    if rules.outcome(puzzle, view) != Outcome.PLAYING:
        return None
    return hint_for(Position.of(puzzle, view), budget)


def hint_for(position: Position, budget: int) -> Hint | None:
    """The hint for a consistent position, or None if it has no step on offer."""
    meter = Meter(budget)
    known = prove(set(_flags(position)), position, demands_of(position, meter), meter)
    flags = proved_flags(position, known)
    # Cells are proved in order of effort, so the first wrong flag is among the plainest.
    for cell, is_mine in known.items():
        if not is_mine and position.view[cell] == rules.FLAG:
            return CellExplainer(position, flags, meter).why_wrong(cell)
    steps = _best_steps(position, flags, meter)
    explainer = Explainer(position, flags, meter)
    return _shortest(explainer.step(step, in_full=False) for step in steps) if steps else None


def walkthrough(
    puzzle: Minefield, certificate: Certificate, budget: int = COMMAND_BUDGET
) -> Iterator[Hint]:
    """One hint a step, each told on the board as the hints before it leave it.

    The steps share one budget, so a very long walkthrough may end in OutOfBudget.
    """
    view, meter = rules.start(puzzle), Meter(budget)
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
        explainer = CellExplainer(position, proved_flags(position, odds.known), meter)
        for cell in (*explainer.by_numbers, *odds.safe):
            if cell in untold:
                hints.append(explainer.why_safe(cell))
                untold -= {move.index_in(position.size) for move in hints[-1].moves}
    return sorted(hints, key=lambda hint: len(hint.reason))


def safe_move(position: Position, odds: Analysis, meter: Meter) -> Hint:
    """A safe move with a short reason, in a position that has one."""
    known = odds.known
    mines = {cell: True for cell in known if known[cell]}
    explainer = CellExplainer(position, proved_flags(position, known), meter)
    plainest = [cell for cell, is_mine in explainer.by_numbers.items() if not is_mine]
    steps = _best_steps(position, mines, meter)
    offered = [
        row * position.size.width + column for step in steps for row, column in step.safe[:1]
    ]
    return _shortest(map(explainer.why_safe, dict.fromkeys([*plainest[:1], *offered])))


def _shortest(hints: Iterable[Hint]) -> Hint:
    """The first of the hints that is not long, or else the shortest that the budget can tell."""
    told: list[Hint] = []
    try:
        for each in islice(hints, CANDIDATES):
            if not is_long(each.reason):
                return each
            told.append(each)
    except OutOfBudget:
        if not told:
            raise
    return min(told, key=lambda each: len(each.reason))


def _flags(position: Position) -> list[int]:
    return [cell for cell, symbol in enumerate(position.view) if symbol == rules.FLAG]


def proved_flags(position: Position, known: Known) -> Known:
    return {cell: True for cell in _flags(position) if known.get(cell)}


def _best_steps(position: Position, mines: Known, meter: Meter) -> list[Step]:
    """Of the simplest steps on offer, those with the fewest clues and then the rarest pattern.

    Any that opens a cell comes first.
    """
    proved = [divmod(cell, position.size.width) for cell in mines]
    steps = simplest_steps(position.size, position.view, position.mines, proved, meter.left)
    tagger = Tagger(position.size, position.view, mines)

    def rank(step: Step) -> tuple[int, int]:
        if len(step.clues) < 2 or step.counter:
            return len(step.clues), 0
        patterns = tagger.patterns(step.clues, step.counter, step.safe + step.mines)
        return len(step.clues), -RARITY[patterns[-1].slug] if patterns else 0

    ranks = list(map(rank, steps))
    best = min(ranks, default=None)
    chosen = (step for step, its in zip(steps, ranks, strict=True) if its == best)
    return sorted(chosen, key=lambda step: (not step.safe, step.clues))
