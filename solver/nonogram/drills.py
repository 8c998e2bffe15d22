"""The nonogram's drills."""

from collections.abc import Iterator

from solver.core import difficulty
from solver.core.drills import Action, Drilling, Step
from solver.core.play import Move, View
from solver.nonogram import rules
from solver.nonogram.engine.board import board_of, set_marks, take_line_steps, values_of
from solver.nonogram.engine.rounds import STALE, blank_desk, study
from solver.nonogram.puzzle import Nonogram
from solver.nonogram.techniques import CONTRADICTION, RANKS, WEIGHTS

ACTIONS = {"filled": rules.FILL, "empty": rules.CROSS}
OPPOSITE = {rules.FILL: rules.CROSS, rules.CROSS: rules.FILL}


def moves_of(step: Step) -> Iterator[Move]:
    if "cell" in step:
        yield Move(OPPOSITE[ACTIONS[step["assume"]]], *step["cell"])
        return
    for value, action in ACTIONS.items():
        for at in step.get(value, ()):
            yield (
                Move(action, step["row"], at) if "row" in step else Move(action, at, step["column"])
            )


def cost_of(steps: list[Step]) -> int:
    return difficulty.cost_of(WEIGHTS[RANKS[steps[0]["technique"]]], len(steps))


def is_provable(puzzle: Nonogram, view: View, move: Move, technique: str, budget: int) -> bool:
    """Whether one line proves it or, where no line has a step, one contradiction.

    The clues prove every right mark in the end, so a longer proof would let any lucky guess by.
    """
    board = board_of(puzzle, budget)
    otherwise = rules.apply(puzzle, view, move._replace(action=OPPOSITE[move.action]))
    set_marks(board, values_of(otherwise))
    if RANKS[technique] == CONTRADICTION:
        return not take_line_steps(board)
    desk, lines = blank_desk(puzzle.size), (move.row, puzzle.size.height + move.column)
    return any(study(board, desk, line) == STALE for line in lines)


DRILLING = Drilling(
    task="Fill a cell that must be filled, or cross out one that must be empty.",
    actions=(Action(rules.FILL, "Fill", "F"), Action(rules.CROSS, "Cross", "X")),
    moves_of=moves_of,
    cost_of=cost_of,
    is_provable=is_provable,
)
