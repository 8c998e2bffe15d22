"""The guesses of a finished game, each with its risk and the safe move that there was."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from solver.core.limits import Meter
from solver.core.play import Hint, Move, Slip, View
from solver.game import Played
from solver.minesweeper import rules
from solver.minesweeper.explain.hints import safe_move
from solver.minesweeper.explain.naming import Namer, percent
from solver.minesweeper.odds.chances import Analysis, Layouts, analysis
from solver.minesweeper.odds.frontier import Demand, reduced
from solver.minesweeper.odds.provable import prove
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import MINE, Minefield, neighbours_in


def slips(puzzle: Minefield, played: Played, budget: int) -> Iterator[Slip]:
    meter = Meter(budget)
    for number, view, cells in guesses(puzzle, played.moves, meter, opened=played.opened):
        yield _slip(puzzle, number, view, cells, meter)


def safe_step(puzzle: Minefield, view: View, budget: int) -> Hint | None:
    """The plainest way to open a cell. A hint might only flag a mine that the player has seen."""
    position, meter = Position.of(puzzle, view), Meter(budget)
    odds = analysis(position, meter)
    return safe_move(position, odds, meter) if odds.safe else None


def guesses(
    puzzle: Minefield, moves: Sequence[Move], meter: Meter, *, opened: bool
) -> Iterator[tuple[int, View, list[int]]]:
    """Each move that revealed cells which were not provably safe: its place, its view and those.

    Unless the game began `opened`, its first reveal is the free first click. What is proved is
    kept from move to move, since a proof stays good as the view grows.
    """
    neighbours, numbers = neighbours_in(puzzle.size), puzzle.numbers
    view = rules.start(puzzle) if opened else rules.COVERED * puzzle.size.area
    shown = {cell for cell, sign in enumerate(view) if sign.isdigit()}
    known: dict[int, bool] = {}
    demands: dict[int, Demand] = {}
    for number, move in enumerate(moves):
        if targets := rules.targets(puzzle, view, move):
            for cell in shown:
                known[cell] = False
                demands[cell] = Demand(frozenset(neighbours[cell]), int(numbers[cell]))
            if shown and (doubts := set(targets) - known.keys()):
                demands = reduced(demands, known, meter)
                known |= prove(doubts, Position.of(puzzle, view), demands, meter)
            if shown and (unsafe := [cell for cell in targets if known.get(cell, True)]):
                yield number, view, unsafe
            shown = set().union(*map(puzzle.cascade, targets))
        view = rules.apply(puzzle, view, move)
        if rules.EXPLODED in view:
            return


def _slip(puzzle: Minefield, number: int, view: View, cells: list[int], meter: Meter) -> Slip:
    position = Position.of(puzzle, view)
    odds, names = analysis(position, meter), Namer(position)
    risk = odds.chance(cells[0])
    if len(cells) > 1:
        risk = 1 - Fraction(Layouts.of(position, meter, cells).count, odds.layouts.count)
    opened = f"You opened {names.cells(cells)}"
    if risk == 1:
        title, remarks = "Provable mine", [f"{opened}, where there was provably a mine."]
    else:
        fate = "and hit one" if any(puzzle.layout[c] == MINE for c in cells) else "and got away"
        title = f"{'Guess' if odds.safe else 'Forced guess'}, {percent(risk)} risk"
        remarks = [f"{opened} when the risk of a mine was {percent(risk)}, {fate}."]
    if odds.safe:
        remarks.append("Another cell was provably safe.")
        instead = safe_move(position, odds, meter)
        return Slip(number, view, title, " ".join(remarks), instead, float(risk))
    remarks.append("No cell was provably safe.")
    remarks += safest(odds, risk)
    return Slip(number, view, title, " ".join(remarks), None, float(risk == 1))


def safest(odds: Analysis, risk: Fraction) -> Iterator[str]:
    """A sentence that names the safest cell, if its risk was less than the one that was taken."""
    best = min(odds.mined, key=odds.mined.__getitem__)
    if odds.chance(best) < risk:
        yield f"The safest was {odds.layouts.position.name(best)}, at {percent(odds.chance(best))}."
