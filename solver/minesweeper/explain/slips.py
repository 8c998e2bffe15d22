"""The guesses of a finished game, each with its risk and the safe move that there was."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from solver.core.limits import Meter
from solver.core.play import Hint, Move, Slip, View
from solver.game import Played
from solver.minesweeper import rules
from solver.minesweeper.explain.hints import safe_move
from solver.minesweeper.explain.naming import Namer, percent
from solver.minesweeper.freeplay import forgives
from solver.minesweeper.odds.chances import Layouts, analysis
from solver.minesweeper.odds.frontier import Demand, reduced
from solver.minesweeper.odds.provable import prove
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import MINE, Minefield, neighbours_in


class Gamble:
    """Cells that were opened at once, judged by what the player saw. Raises OutOfBudget."""

    def __init__(self, position: Position, opened: Iterable[int], meter: Meter) -> None:
        self.odds = odds = analysis(position, meter)
        self.cells = frozenset(filter(odds.chance, opened))
        """Those that were not provably safe."""
        self.risk = odds.chance(min(self.cells))
        """The chance of a mine in any of them."""
        if len(self.cells) > 1:
            sparing = Layouts.of(position, meter, self.cells)
            self.risk = 1 - Fraction(sparing.count, odds.layouts.count)

    @property
    def title(self) -> str:
        if self.risk == 1:
            return "Provable mine"
        return f"{'Guess' if self.odds.safe else 'Forced guess'}, {percent(self.risk)} risk"

    @property
    def safest(self) -> int:
        """A cell with the least chance of a mine, and one of those opened if they have such."""
        return min(
            self.odds.mined, key=lambda cell: (self.odds.mined[cell], cell not in self.cells)
        )


def slips(puzzle: Minefield, played: Played, budget: int) -> Iterator[Slip]:
    """The guesses that the player survived."""
    meter = Meter(budget)
    for number, view, cells in guesses(puzzle, played.moves, meter, opened=played.opened):
        if all(puzzle.layout[cell] != MINE for cell in cells):
            yield _slip(number, Position.of(puzzle, view), cells, played.rule_set, meter)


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


def _slip(number: int, position: Position, cells: list[int], rule_set: str, meter: Meter) -> Slip:
    view, opened = position.view, f"You opened {Namer(position).cells(cells)}"
    if forgives(rule_set, position, meter):
        remark = f"{opened} without a proof, and these rules made that safe."
        return Slip(number, view, "Free guess", remark, None, 0)
    gamble = Gamble(position, cells, meter)
    odds, best = gamble.odds, gamble.safest
    remark = f"{opened} when the risk of a mine was {percent(gamble.risk)}, and got away."
    if odds.safe:
        remark += " Another cell was provably safe."
        instead = safe_move(position, odds, meter)
        return Slip(number, view, gamble.title, remark, instead, float(gamble.risk))
    remark += " No cell was provably safe."
    if odds.chance(best) < gamble.risk:
        remark += f" The safest was {position.name(best)}, at {percent(odds.chance(best))}."
    return Slip(number, view, gamble.title, remark, None, 0)
