"""Drawing a board: its mines and, if the drawer cares where, its start."""

from solver.certification import Record
from solver.editor import Brush, Canvas, Editor
from solver.grid import Size
from solver.minesweeper.puzzle import MINE, SAFE, Minefield
from solver.minesweeper.rules import EXPLODED

# A mine and a safe cell borrow the characters that a board already knows how to show.
MINED, CLEAR, START = EXPLODED, "0", "S"


def record_of(size: Size, canvas: Canvas) -> Record:
    layout = "".join(MINE if mark == MINED else SAFE for mark in canvas)
    record = Minefield(size, layout, divmod(canvas.find(START), size.width)).record()
    if START not in canvas:
        del record["start"]
    return record


def canvas_of(puzzle: Minefield) -> Canvas:
    marks = [MINED if cell == MINE else CLEAR for cell in puzzle.layout]
    marks[puzzle.start_index] = START
    return "".join(marks)


EDITOR = Editor(
    brushes=(Brush(MINED, "mine"), Brush(START, "start", single=True)),
    blank=Brush(CLEAR, "safe"),
    advice="Lay some mines. Without a start, the first opening that solves the board is taken.",
    record_of=record_of,
    canvas_of=canvas_of,
)
