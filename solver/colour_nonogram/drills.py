"""The colour nonogram's drills."""

from collections.abc import Iterator

from solver.colour_nonogram import rules
from solver.colour_nonogram.engine.board import (
    ALLOWED,
    COLUMN_ROOM,
    EVERY_LINE,
    ROW_ROOM,
    board_of,
    place,
    propagate,
    set_marks,
    sets_of,
)
from solver.colour_nonogram.puzzle import ColourNonogram
from solver.colour_nonogram.rules import RULE_OUT, SETTLE
from solver.colour_nonogram.techniques import CONTRADICTION, RANKS, RULING_OUT, WEIGHTS
from solver.core import difficulty
from solver.core.drills import Action, Drilling, Step
from solver.core.palette import STANDARD, Palette, names_of
from solver.core.play import Move, View
from solver.nonogram.engine.board import UNLIMITED, check_budget


def moves_of(step: Step) -> Iterator[Move]:
    if "assume" in step:
        yield Move(RULE_OUT[step["assume"]], *step["cell"])
    elif "cell" in step:
        yield Move(SETTLE[step["value"]], *step["cell"])
    for key, actions in (("settled", SETTLE), ("ruled_out", RULE_OUT)):
        for at, value in step.get(key, ()):
            cell = (step["row"], at) if "row" in step else (at, step["column"])
            yield Move(actions[value], *cell)


def cost_of(steps: list[Step]) -> int:
    rank = RANKS[steps[0]["technique"]]
    return difficulty.cost_of(WEIGHTS[rank], 1 if rank == RULING_OUT else len(steps))


def is_provable(
    puzzle: ColourNonogram, view: View, move: Move, technique: str, budget: int
) -> bool:
    """Whether one of the cell's lines refutes each value that the move takes from it.

    A line may go by the colours of the crossing clues. Where no line has a step, a contradiction
    may refute a value instead.
    """
    board, sets, cell = board_of(puzzle, budget), sets_of(puzzle, view), move.index_in(puzzle.size)
    lost = rules.members(sets.item(cell) & ~rules.KEPT_BY[move.action])
    for value in lost:
        sets[cell] = 1 << value
        set_marks(board, sets)
        if RANKS[technique] == CONTRADICTION:
            holds = not propagate(board, EVERY_LINE, UNLIMITED)
        else:
            holds = all(
                place(board, line, board.layers[line] & board.layers[room], board.layers[ALLOWED])
                for line, room in ((move.row, ROW_ROOM), (board.height + move.column, COLUMN_ROOM))
            )
        check_budget(board)
        if holds:
            return False
    return bool(lost)


def _actions(colours: Palette) -> tuple[Action, ...]:
    paints = (
        Action(SETTLE[at], name.capitalize(), str(at) if at < 10 else "", at, RULE_OUT[at])
        for at, name in enumerate(names_of(colours), 1)
    )
    names = ("empty", *names_of(colours))
    notes = (Action(RULE_OUT[value], f"Not {name}", "") for value, name in enumerate(names))
    return (*paints, Action(SETTLE[0], "Cross", "X", denial=RULE_OUT[0]), *notes)


DRILLING = Drilling(
    task="Paint a cell whose colour is certain, or cross out one that must be empty.",
    actions=_actions(STANDARD),
    actions_of=lambda puzzle: _actions(puzzle.colours),
    moves_of=moves_of,
    cost_of=cost_of,
    is_provable=is_provable,
)
