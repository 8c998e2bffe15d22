"""Drawing a picture in colour, from which the clues follow."""

from functools import partial

from solver.colour_nonogram.engine.grading import certify, solution
from solver.colour_nonogram.mending import mend
from solver.colour_nonogram.palette import STANDARD, names_of
from solver.colour_nonogram.puzzle import LETTERS, ColourNonogram, Palette, checked_palette
from solver.core.certification import Record
from solver.core.editor import Brush, Canvas, Editor
from solver.core.grid import Size
from solver.nonogram.editor import drawing_in
from solver.nonogram.puzzle import EMPTY, OPEN


def record_of(colours: Palette, size: Size, canvas: Canvas) -> Record:
    """The colours that the drawing does not use are left out, but for the two that it must have."""
    letters = LETTERS[: len(colours)]
    kept = sorted(letters, key=lambda letter: letter not in canvas)
    kept = sorted(kept[: max(2, len(set(canvas).intersection(letters)))])
    picture = canvas.translate(str.maketrans("".join(kept), letters[: len(kept)]))
    used = [colours[letters.index(letter)] for letter in kept]
    return ColourNonogram.from_picture(size, picture, used).record()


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
