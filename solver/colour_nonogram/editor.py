"""Drawing a picture in colour, from which the clues follow."""

from functools import partial

from solver.colour_nonogram import mending
from solver.colour_nonogram.engine.grading import certify, solution
from solver.colour_nonogram.puzzle import ColourNonogram, checked_palette
from solver.core.certification import Record
from solver.core.editor import Brush, Canvas, Editor
from solver.core.grid import Size
from solver.core.palette import LETTERS, STANDARD, Palette, names_of
from solver.nonogram.editor import EDITOR as PLAIN
from solver.nonogram.editor import drawing_in
from solver.nonogram.mending import mend as mend_plain
from solver.nonogram.puzzle import EMPTY, FILLED, OPEN


def _in_use(colours: Palette, canvas: Canvas) -> tuple[str, Palette, Canvas]:
    """The letters and the colours that a drawing uses, and the drawing in those colours alone."""
    letters = "".join(sorted(set(canvas) - {OPEN}))
    picture = canvas.translate(str.maketrans(letters, LETTERS[: len(letters)]))
    return letters, tuple(colours[LETTERS.index(letter)] for letter in letters), picture


def record_of(colours: Palette, size: Size, canvas: Canvas) -> Record:
    """Colours that the drawing does not use are left out. With only one, it is black and white."""
    letters, used, picture = _in_use(colours, canvas)
    if len(used) < 2:
        return PLAIN.record_of(size, canvas.replace(letters or FILLED, FILLED))
    return ColourNonogram.from_picture(size, picture, used).record()


def mend(colours: Palette, size: Size, canvas: Canvas, budget: int) -> Canvas:
    """It brings in no colour that the drawing does not use."""
    letters, used, picture = _in_use(colours, canvas)
    if len(used) < 2:
        ink = letters or LETTERS[0]
        return mend_plain(size, canvas.replace(ink, FILLED), budget).replace(FILLED, ink)
    fair = mending.mend(used, size, picture, budget)
    return fair.translate(str.maketrans(LETTERS[: len(letters)], letters))


def draw_record(record: Record, budget: int) -> Canvas:
    return drawing_in(certify(ColourNonogram.from_record(record), budget, steps=False))


def editor_with(colours: object = STANDARD) -> Editor[ColourNonogram]:
    palette = checked_palette(colours)
    return Editor(
        brushes=tuple(map(Brush, LETTERS, names_of(palette))),
        blank=Brush(OPEN, "empty"),
        advice="Paint some cells to make a picture.",
        record_of=partial(record_of, palette),
        canvas_of=lambda puzzle: solution(puzzle).replace(EMPTY, OPEN),
        draw_record=draw_record,
        mend=partial(mend, palette),
        colours=palette,
        recoloured=editor_with,
    )
