"""Drawing a picture, from which the clues follow."""

from solver.editor import Brush, Editor
from solver.nonogram.engine.grading import solution
from solver.nonogram.puzzle import EMPTY, FILLED, OPEN, Nonogram

EDITOR = Editor[Nonogram](
    brushes=(Brush(FILLED, "filled"),),
    blank=Brush(OPEN, "empty"),
    advice="Fill some cells to make a picture.",
    record_of=lambda size, canvas: Nonogram.from_picture(size, canvas).record(),
    canvas_of=lambda puzzle: solution(puzzle).replace(EMPTY, OPEN),
)
