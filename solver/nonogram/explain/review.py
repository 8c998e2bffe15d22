"""A finished nonogram, looked back on."""

from collections.abc import Sequence

from solver.nonogram.engine.board import board_of
from solver.nonogram.engine.grading import solve
from solver.nonogram.puzzle import OPEN, Nonogram
from solver.nonogram.rules import MARKS
from solver.play import Move, Review


def review(puzzle: Nonogram, moves: Sequence[Move], budget: int, *, seconds: float) -> Review:
    """A game is pure when no fill or cross ever went against the solution.

    That is the same as provable when made: a nonogram hides nothing, so its clues prove every
    right mark from the start, and a player may take steps without writing them down.
    """
    picture, size = solve(board_of(puzzle, budget)), puzzle.size
    mistakes = sum(MARKS[move.action] not in (OPEN, picture[move.index_in(size)]) for move in moves)
    figures = {"Mistakes": str(mistakes)}
    if seconds > 0:
        figures["Cells a minute"] = f"{60 * size.area / seconds:.0f}"
    return Review(pure=not mistakes, figures=figures)
