"""Minesweeper's drills."""

from collections.abc import Iterator

from solver.core.drills import Action, Drilling, Step
from solver.core.limits import Meter
from solver.core.play import Move, View
from solver.minesweeper.engine.difficulty import round_cost
from solver.minesweeper.odds.frontier import demands_of
from solver.minesweeper.odds.provable import prove
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import Minefield
from solver.minesweeper.rules import PLANT, REVEAL
from solver.minesweeper.techniques import BITS


def moves_of(step: Step) -> Iterator[Move]:
    yield from (Move(PLANT, *cell) for cell in step["mines"])
    yield from (Move(REVEAL, *cell) for cell in step["safe"])


def cost_of(steps: list[Step]) -> int:
    size = max(len(step["clues"]) + step["counter"] for step in steps)
    return round_cost(size, BITS[steps[0]["technique"]], len(steps))


def is_provable(puzzle: Minefield, view: View, move: Move, technique: str, budget: int) -> bool:
    """Whether all the clues together prove it, however hard that is to see."""
    position, meter, cell = Position.of(puzzle, view), Meter(budget), move.index_in(puzzle.size)
    known = prove({cell}, position, demands_of(position, meter), meter)
    return known.get(cell) == (move.action == PLANT)


DRILLING = Drilling(
    task="Reveal a cell that must be safe, or flag one that must be a mine.",
    actions=(Action(REVEAL, "Reveal", "R"), Action(PLANT, "Flag", "F")),
    moves_of=moves_of,
    cost_of=cost_of,
    is_provable=is_provable,
)
