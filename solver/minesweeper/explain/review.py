"""Looking back on a finished game: was it pure logic, how well was it played, what went wrong."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from solver.grid import cell_name
from solver.limits import Meter, OutOfBudget
from solver.minesweeper import rules
from solver.minesweeper.explain.hints import safe_move
from solver.minesweeper.explain.naming import Namer
from solver.minesweeper.odds.chances import Layouts, analysis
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
    clicks = 0
    for move in moves:
        if targets := rules.targets(puzzle, view, move):
            turns.append((view, targets))
        before, view = view, rules.apply(puzzle, view, move)
        clicks += view != before
        if rules.EXPLODED in view:
            return _loss(puzzle, before, move, budget)
    judged = True
    try:
        guess = _first_guess(puzzle, turns if opened else turns[1:], Meter(budget))
        remark = f"{guess} was a guess: it was not provable when you revealed it." if guess else ""
    except OutOfBudget:
        judged, remark = False, "The game was too tangled to tell whether every move was provable."
    won = rules.outcome(puzzle, view) == Outcome.WON
    figures = _figures(puzzle.three_bv - opened, clicks, seconds) if won else {}
    return Review(not remark, figures, remark, judged=judged)


def _figures(three_bv: int, clicks: int, seconds: float) -> dict[str, str]:
    figures = {"3BV cleared": str(three_bv)}
    if seconds > 0:
        figures["3BV/s"] = f"{three_bv / seconds:.2f}"
    if clicks:
        figures["Efficiency"] = f"{three_bv / clicks:.0%}"
    return figures


def _first_guess(puzzle: Minefield, turns: Sequence[tuple[View, list[int]]], meter: Meter) -> str:
    """The name of the first cell that was revealed unproved, if any was.

    It follows the game and keeps what is proved, since a proof stays good as the view grows.
    """
    neighbours, numbers = neighbours_in(puzzle.size), puzzle.numbers
    known: dict[int, bool] = {}
    demands: dict[int, Demand] = {}
    shown = {cell for view, _ in turns[:1] for cell, seen in enumerate(view) if seen.isdigit()}
    for view, targets in turns:
        for cell in shown:
            known[cell] = False
            demands[cell] = Demand(frozenset(neighbours[cell]), int(numbers[cell]))
        if doubts := {target for target in targets if target not in known}:
            demands = reduced(demands, known, meter)
            known |= prove(doubts, Position.of(puzzle, view), demands, meter)
            if guesses := doubts - known.keys():
                return cell_name(*divmod(min(guesses), puzzle.size.width))
        shown = set().union(*map(puzzle.cascade, targets))
    return ""


def _loss(puzzle: Minefield, view: View, move: Move, budget: int) -> Review:
    position, meter = Position.of(puzzle, view), Meter(budget)
    targets = rules.targets(puzzle, view, move)
    mines = [cell for cell in targets if puzzle.layout[cell] == MINE]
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
        doomed = len(targets) > 1 and not Layouts.of(position, meter, targets).count
    except OutOfBudget:
        remarks.append("The position was too tangled to tell whether the mine was provable.")
        return Review(pure=False, remark=" ".join(remarks), judged=False)
    fatal = max(mines, key=odds.chance)
    if odds.chance(fatal) == 1:
        remarks.append(f"{position.name(fatal)} was provably a mine.")
    elif doomed:
        remarks.append(f"There was provably a mine among {Namer(position).cells(targets)}.")
    else:
        risk = _percent(odds.chance(fatal))
        remarks.append(f"The mine at {position.name(fatal)} was not provable: the risk was {risk}.")
    if odds.safe:
        # Which cell it was would be help for the next try, so it is told only when asked for.
        with suppress(OutOfBudget):
            missed = safe_move(position, odds, meter)
        remarks.append("There was no need to guess: a cell was provably safe.")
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
