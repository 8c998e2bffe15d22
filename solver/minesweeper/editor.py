"""Drawing a board: its mines and, if the drawer cares where, its start."""

from solver.core.certification import Record
from solver.core.editor import Brush, Canvas, Editor
from solver.core.grid import Size
from solver.core.records import size_of
from solver.minesweeper import mending
from solver.minesweeper.puzzle import MINE, SAFE, Minefield
from solver.minesweeper.rules import EXPLODED

# A mine and a safe cell borrow the characters that a board already knows how to show.
MINED, CLEAR, START = EXPLODED, "0", "S"


def record_of(size: Size, canvas: Canvas) -> Record:
    record = Minefield(size, _layout_of(canvas), divmod(canvas.find(START), size.width)).record()
    if START not in canvas:
        del record["start"]
    return record


def canvas_of(puzzle: Minefield) -> Canvas:
    return draw_record(puzzle.record())


def draw_record(record: Record, budget: int = 0) -> Canvas:
    marks = [MINED if cell == MINE else CLEAR for cell in "".join(record["rows"])]
    if "start" in record:
        row, column = record["start"]
        marks[row * size_of(record).width + column] = START
    return "".join(marks)


def mend(size: Size, canvas: Canvas, budget: int) -> Canvas:
    """A start is left as it was: where it is, or not drawn."""
    start = divmod(canvas.index(START), size.width) if START in canvas else None
    fair = canvas_of(mending.mend(size, _layout_of(canvas), start, budget))
    return fair if start else fair.replace(START, CLEAR)


def _layout_of(canvas: Canvas) -> str:
    return "".join(MINE if mark == MINED else SAFE for mark in canvas)


EDITOR = Editor(
    brushes=(Brush(MINED, "mine"), Brush(START, "start", single=True)),
    blank=Brush(CLEAR, "safe"),
    advice="Lay some mines. Without a start, the first opening that solves the board is taken.",
    record_of=record_of,
    canvas_of=canvas_of,
    draw_record=draw_record,
    mend=mend,
)
