"""How a move turns one view of a nonogram into the next."""

from solver.core.limits import Refusal
from solver.core.play import Move, Outcome, View
from solver.nonogram.puzzle import EMPTY, FILLED, OPEN, Nonogram

FILL = "fill"
CROSS = "cross"
CLEAR = "clear"

MARKS = {FILL: FILLED, CROSS: EMPTY, CLEAR: OPEN}
LEGEND = {FILLED: "filled", EMPTY: "crossed out", OPEN: "unmarked"}


def start(puzzle: Nonogram) -> View:
    return OPEN * puzzle.size.area


def apply(puzzle: Nonogram, view: View, move: Move) -> View:
    index = move.index_in(puzzle.size)
    if move.action not in MARKS:
        raise Refusal(f"{move.action!r} is not a nonogram move")
    return view[:index] + MARKS[move.action] + view[index + 1 :]


def outcome(puzzle: Nonogram, view: View) -> Outcome:
    """Won once the filled cells spell every clue, whatever is crossed out. Never lost."""
    if view.count(FILLED) == puzzle.filled and Nonogram.from_picture(puzzle.size, view) == puzzle:
        return Outcome.WON
    return Outcome.PLAYING
