from solver.core.play import View
from solver.core.sketch import Sketch, runs_of
from solver.nonogram.puzzle import FILLED, OPEN, Clue, Nonogram

LEAST_MARGIN = 3


def sketch(puzzle: Nonogram, view: View) -> Sketch:
    """The clues beside the grid, or the picture alone once it is finished."""
    width, height = puzzle.size
    rows = puzzle.size.rows(view)
    if OPEN not in view:
        return Sketch(width, height, {"filled": runs_of(FILLED, rows)}, {})
    left, top = margin = _margin(puzzle.row_clues), _margin(puzzle.column_clues)
    labels = [
        (x, y, str(block))
        for y, clue in enumerate(puzzle.row_clues, top)
        for x, block in enumerate(clue or (0,), left - (len(clue) or 1))
    ] + [
        (x, y, str(block))
        for x, clue in enumerate(puzzle.column_clues, left)
        for y, block in enumerate(clue or (0,), top - (len(clue) or 1))
    ]
    areas = {"filled": runs_of(FILLED, rows, margin)}
    return Sketch(left + width, top + height, areas, {"clue": labels}, margin)


def _margin(clues: tuple[Clue, ...]) -> int:
    return max(LEAST_MARGIN, *map(len, clues))
