"""Drawing a picture, from which the clues follow."""

from solver.easel import Brush, Easel
from solver.nonogram.grading import solution
from solver.nonogram.puzzle import EMPTY, FILLED, OPEN, Nonogram

EASEL = Easel[Nonogram](
    brushes=(Brush(FILLED, "filled"),),
    blank=Brush(OPEN, "empty"),
    advice="Fill some cells to make a picture.",
    record_of=lambda size, canvas: Nonogram.from_picture(size, canvas).record(),
    canvas_of=lambda puzzle: solution(puzzle).replace(EMPTY, OPEN),
)
