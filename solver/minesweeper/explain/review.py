"""Looking back on a finished game: was it pure logic, how well was it played, what went wrong."""

from collections.abc import Sequence
from contextlib import suppress

from solver.core.grid import cell_name
from solver.core.limits import Meter, OutOfBudget
from solver.core.play import Move, Outcome, Review, View
from solver.minesweeper import rules
from solver.minesweeper.explain.hints import safe_move
from solver.minesweeper.explain.naming import Namer, percent
from solver.minesweeper.explain.slips import guesses, safest
from solver.minesweeper.odds.chances import Layouts, analysis
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import MINE, Minefield, neighbours_in


def review(
    puzzle: Minefield, moves: Sequence[Move], budget: int, *, seconds: float, opened: bool = True
) -> Review:
    """Review a game. Unless it began `opened`, its first reveal is the free first click.

    It never raises OutOfBudget: a game that is too costly to judge is not called pure.
    """
    view = rules.start(puzzle) if opened else rules.COVERED * puzzle.size.area
    clicks = 0
    for move in moves:
        before, view = view, rules.apply(puzzle, view, move)
        clicks += view != before
        if rules.EXPLODED in view:
            return _loss(puzzle, before, move, budget)
    judged, remark = True, ""
    try:
        if guess := next(guesses(puzzle, moves, Meter(budget), opened=opened), None):
            name = cell_name(*divmod(guess[-1][0], puzzle.size.width))
            remark = f"{name} was a guess: it was not provable when you revealed it."
    except OutOfBudget:
        judged, remark = False, "The game was too tangled to tell whether every move was provable."
    won = rules.outcome(puzzle, view) == Outcome.WON
    figures = _figures(puzzle.three_bv - opened, clicks, seconds) if won else {}
    return Review(not remark, figures, remark, judged=judged)


def _figures(three_bv: int, clicks: int, seconds: float) -> dict[str, str]:
    figures = {"3BV cleared": str(three_bv)}
    # The first click starts the clock, so a game of one click has no pace.
    if clicks > 1 and seconds >= 0.1:
        figures["3BV/s"] = f"{three_bv / seconds:.2f}"
    if clicks:
        figures["Efficiency"] = f"{three_bv / clicks:.0%}"
    return figures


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
        risk = percent(odds.chance(fatal))
        remarks.append(f"The mine at {position.name(fatal)} was not provable: the risk was {risk}.")
    if odds.safe:
        # Which cell it was would be help for the next try, so it is told only when asked for.
        with suppress(OutOfBudget):
            missed = safe_move(position, odds, meter)
        remarks.append("There was no need to guess: a cell was provably safe.")
    else:
        remarks.append("No cell was provably safe, so you had to guess.")
        remarks += safest(odds, odds.chance(fatal))
    return Review(pure=False, remark=" ".join(remarks), missed=missed)
