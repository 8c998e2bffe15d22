"""Drawing a picture, from which the clues follow."""

from solver.core.certification import Certification, Record, Verdict
from solver.core.editor import Brush, Canvas, Editor
from solver.core.limits import Refusal
from solver.nonogram.engine.grading import certify, solution
from solver.nonogram.mending import mend
from solver.nonogram.puzzle import EMPTY, FILLED, OPEN, Nonogram


def draw_record(record: Record, budget: int) -> Canvas:
    return drawing_in(certify(Nonogram.from_record(record), budget, steps=False))


def drawing_in(certification: Certification) -> Canvas:
    """A picture that has a puzzle's clues. They may have others."""
    if certification.verdict is Verdict.NO_SOLUTION:
        raise Refusal("no picture has these clues")
    if not certification.solutions:
        raise Refusal("the work budget ran out before a picture with these clues was found")
    return certification.solutions[0].replace(EMPTY, OPEN)


EDITOR = Editor[Nonogram](
    brushes=(Brush(FILLED, "filled"),),
    blank=Brush(OPEN, "empty"),
    advice="Fill some cells to make a picture.",
    record_of=lambda size, canvas: Nonogram.from_picture(size, canvas).record(),
    canvas_of=lambda puzzle: solution(puzzle).replace(EMPTY, OPEN),
    draw_record=draw_record,
    mend=mend,
)
