"""What the book says in words: the written lesson of each name, and the reason for each shape."""

import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, Meter
from solver.minesweeper.engine.steps import Step
from solver.minesweeper.explain.step_hint import Explainer
from solver.minesweeper.patterns.shapes import StepShape
from solver.minesweeper.position import Position
from solver.minesweeper.techniques import PAIRS

# A cell that plays no part is shown open, and no reason cites it.
_TO_VIEW = str.maketrans("sm.", "HH0", "/")


@dataclass(frozen=True)
class Lesson:
    step: str
    """The slug of the technique in whose step of the path it is listed."""
    gist: str
    drawing: str
    text: list[str]
    tip: str
    mines_left: int | None = None

    @property
    def has_flags(self) -> bool:
        return "F" in self.drawing


_WRITTEN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
LESSONS = {slug: Lesson(**fields) for slug, fields in _WRITTEN.items()}


@lru_cache(maxsize=2048)
def reason_for(drawing: str) -> tuple[str, ...]:
    """Why a shape settles its cells, told as a hint would tell it on that drawing."""
    rows, shape = drawing.split("/"), StepShape.from_drawing(drawing)
    position = Position(Size(len(rows[0]), len(rows)), 0, drawing.translate(_TO_VIEW))
    other = "subtraction" if len(shape.numbers) == 2 else "chain"
    step = Step(
        next((slug for slug, reads in PAIRS.items() if reads == shape.reads), other),
        tuple(number.cell for number in shape.numbers),
        counter=False,
        safe=tuple(cell for cell, is_mine in shape.settled.items() if not is_mine),
        mines=tuple(cell for cell, is_mine in shape.settled.items() if is_mine),
    )
    return Explainer(position, {}, Meter(WEB_BUDGET)).step(step, in_full=True).reason
