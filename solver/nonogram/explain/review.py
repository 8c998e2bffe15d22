"""A finished nonogram, looked back on."""

from collections.abc import Sequence

from solver.core.grid import Size, cell_name
from solver.core.play import Move, Review
from solver.nonogram.engine.board import board_of
from solver.nonogram.engine.grading import solve
from solver.nonogram.puzzle import FILLED, Nonogram
from solver.nonogram.rules import FILL


def review(puzzle: Nonogram, moves: Sequence[Move], budget: int, *, seconds: float) -> Review:
    """A game is pure when no cell was ever filled wrongly. Crosses are only notes.

    That is the same as provable when made: a nonogram hides nothing, so its clues prove every
    right mark from the start, and a player may take steps without writing them down.
    """
    picture, size = solve(board_of(puzzle, budget)), puzzle.size
    filled = dict.fromkeys(move.index_in(size) for move in moves if move.action == FILL)
    mistakes = [cell for cell in filled if picture[cell] != FILLED]
    first = cell_name(*divmod(mistakes[0], size.width)) if mistakes else ""
    remark = f"You filled {first}, which is empty in the picture."
    return review_of(size, seconds, len(mistakes), remark)


def review_of(size: Size, seconds: float, mistakes: int, first_mistake: str) -> Review:
    figures = {"Mistakes": str(mistakes)}
    if seconds > 0:
        figures["Cells a minute"] = f"{60 * size.area / seconds:.0f}"
    return Review(not mistakes, figures, first_mistake if mistakes else "")
