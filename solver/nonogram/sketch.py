from collections.abc import Iterator, Sequence
from typing import TypeVar

from solver.core.play import View
from solver.core.sketch import Sketch, runs_of
from solver.nonogram.puzzle import FILLED, OPEN, Nonogram

LEAST_MARGIN = 3

Block = TypeVar("Block")
Clues = Sequence[Sequence[Block]]


def sketch(puzzle: Nonogram, view: View) -> Sketch:
    """The clues beside the grid, or the picture alone once it is finished."""
    width, height = puzzle.size
    rows, clues = puzzle.size.rows(view), (puzzle.row_clues, puzzle.column_clues)
    if OPEN not in view:
        return Sketch(width, height, {"filled": runs_of(FILLED, rows)}, {})
    left, top = margin = margin_of(*clues)
    labels = [(x, y, str(block or 0)) for x, y, block in clue_places(*clues)]
    areas = {"filled": runs_of(FILLED, rows, margin)}
    return Sketch(left + width, top + height, areas, {"clue": labels}, margin)


def margin_of(rows: Clues[Block], columns: Clues[Block]) -> tuple[int, int]:
    return max(LEAST_MARGIN, *map(len, rows)), max(LEAST_MARGIN, *map(len, columns))


def clue_places(
    rows: Clues[Block], columns: Clues[Block]
) -> Iterator[tuple[int, int, Block | None]]:
    """The x and y of each block in the margin. An empty clue has a place for None."""
    left, top = margin_of(rows, columns)
    for y, clue in enumerate(rows, top):
        yield from (
            (x, y, block) for x, block in enumerate(clue or [None], left - (len(clue) or 1))
        )
    for x, clue in enumerate(columns, left):
        yield from ((x, y, block) for y, block in enumerate(clue or [None], top - (len(clue) or 1)))
