"""Looking back on a finished game: was it pure logic, how well was it played, what went wrong."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from solver.limits import Meter, OutOfBudget
from solver.minesweeper import rules
from solver.minesweeper.explain.hints import safe_move
from solver.minesweeper.explain.naming import Namer
from solver.minesweeper.odds.chances import analysis
from solver.minesweeper.odds.frontier import Demand, reduced
from solver.minesweeper.odds.provable import prove
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import MINE, Minefield, neighbours_in
from solver.play import Move, Outcome, Review, View


def review(
    puzzle: Minefield, moves: Sequence[Move], budget: int, *, seconds: float, opened: bool = True
) -> Review:
    """Review a game. Unless it began `opened`, its first reveal is the free first click.

    It never raises OutOfBudget: a game that is too costly to judge is not called pure.
    """
    view = rules.start(puzzle) if opened else rules.COVERED * puzzle.size.area
    turns: list[tuple[View, list[int]]] = []
    for move in moves:
        if targets := rules.targets(puzzle, view, move):
            turns.append((view, targets))
        before, view = view, rules.apply(puzzle, view, move)
        if rules.EXPLODED in view:
            return _loss(puzzle, before, move, budget)
    pure = _all_provable(puzzle, turns if opened else turns[1:], Meter(budget))
    if rules.outcome(puzzle, view) != Outcome.WON:
        return Review(pure)
    return Review(pure, _figures(puzzle.three_bv - opened, len(moves), seconds))


def _figures(three_bv: int, clicks: int, seconds: float) -> dict[str, str]:
    figures = {"3BV cleared": str(three_bv)}
    if seconds > 0:
        figures["3BV/s"] = f"{three_bv / seconds:.2f}"
    if clicks:
        figures["Efficiency"] = f"{three_bv / clicks:.0%}"
    return figures


def _all_provable(puzzle: Minefield, turns: Sequence[tuple[View, list[int]]], meter: Meter) -> bool:
    """Follow the game and keep what is proved, since a proof stays good as the view grows."""
    neighbours, numbers = neighbours_in(puzzle.size), puzzle.numbers
    known: dict[int, bool] = {}
    demands: dict[int, Demand] = {}
    shown = {cell for view, _ in turns[:1] for cell, seen in enumerate(view) if seen.isdigit()}
    for view, targets in turns:
        for cell in shown:
            known[cell] = False
            demands[cell] = Demand(frozenset(neighbours[cell]), int(numbers[cell]))
        if doubts := {target for target in targets if target not in known}:
            try:
                demands = reduced(demands, known, meter)
                known |= prove(doubts, Position.of(puzzle, view), demands, meter)
            except OutOfBudget:
                return False
            if not doubts <= known.keys():
                return False
        shown = set().union(*map(puzzle.cascade, targets))
    return True


def _loss(puzzle: Minefield, view: View, move: Move, budget: int) -> Review:
    position, meter = Position.of(puzzle, view), Meter(budget)
    mines = [cell for cell in rules.targets(puzzle, view, move) if puzzle.layout[cell] == MINE]
    remarks, missed = [], None
    if move.action == rules.CHORD:
        around = neighbours_in(puzzle.size)[move.index_in(puzzle.size)]
        wrong = [
            cell for cell in around if view[cell] == rules.FLAG and puzzle.layout[cell] != MINE
        ]
        flags = "a wrong flag" if len(wrong) == 1 else "wrong flags"
        remarks.append(f"Your chord trusted {flags} at {Namer(position).cells(wrong)}.")
    try:
        odds = analysis(position, meter)
    except OutOfBudget:
        remarks.append("The position was too tangled to tell whether the mine was provable.")
        return Review(pure=False, remark=" ".join(remarks))
    fatal = max(mines, key=odds.chance)
    if odds.chance(fatal) == 1:
        remarks.append(f"{position.name(fatal)} was provably a mine.")
    else:
        risk = _percent(odds.chance(fatal))
        remarks.append(f"The mine at {position.name(fatal)} was not provable: the risk was {risk}.")
    if odds.safe:
        safe = odds.safe[0]
        with suppress(OutOfBudget):
            missed = safe_move(position, odds, meter)
            safe = missed.moves[-1].index_in(position.size)
        remarks.append(f"There was no need to guess: {position.name(safe)} was provably safe.")
    else:
        best = min(odds.mined, key=odds.mined.__getitem__)
        remarks.append("No cell was provably safe, so you had to guess.")
        if odds.chance(best) < odds.chance(fatal):
            remarks.append(
                f"The safest was {position.name(best)}, at {_percent(odds.chance(best))}."
            )
    return Review(pure=False, remark=" ".join(remarks), missed=missed)


def _percent(chance: Fraction) -> str:
    """A chance that is neither 0 nor 1, and must not be rounded to either."""
    percent = round(100 * chance)
    return {0: "under 1%", 100: "over 99%"}.get(percent, f"{percent}%")
