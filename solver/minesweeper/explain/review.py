"""Looking back on a finished game: was it pure logic, how well was it played, what went wrong."""

from collections.abc import Sequence

from solver.core.limits import Meter, OutOfBudget
from solver.core.play import Move, Outcome, Review
from solver.minesweeper import rules
from solver.minesweeper.explain.loss import FatalMove
from solver.minesweeper.explain.slips import guesses
from solver.minesweeper.freeplay import forgives
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import Minefield


def review(
    puzzle: Minefield,
    moves: Sequence[Move],
    budget: int,
    *,
    seconds: float,
    opened: bool = True,
    rule_set: str = "",
) -> Review:
    """Review a game. Unless it began `opened`, its first reveal is the free first click.

    It never raises OutOfBudget: a game that is too costly to judge is not called pure.
    """
    view = rules.start(puzzle) if opened else rules.COVERED * puzzle.size.area
    clicks, meter = 0, Meter(budget)
    for move in moves:
        before, view = view, rules.apply(puzzle, view, move)
        clicks += view != before
        if rules.EXPLODED in view:
            fatal = FatalMove(puzzle, before, move, rule_set, meter)
            missed = fatal.instead(meter) if fatal.gamble and fatal.gamble.odds.safe else None
            return Review(False, remark=fatal.remark, missed=missed, judged=bool(fatal.gamble))
    judged, remark = True, ""
    try:
        if guess := next(guesses(puzzle, moves, meter, opened=opened), None):
            _, seen, (cell, *_) = guess
            position = Position.of(puzzle, seen)
            remark = f"{position.name(cell)} was a guess: it was not provable when you revealed it."
            if forgives(rule_set, position, meter):
                remark = f"{position.name(cell)} was a guess, which these rules made safe."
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
