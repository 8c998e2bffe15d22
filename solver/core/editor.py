"""How a game's puzzles are drawn by hand."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.limits import Refusal

Puzzle = TypeVar("Puzzle")

Canvas = str
"""A drawing: one mark a cell, in reading order."""


def changes(before: Canvas, after: Canvas) -> list[int]:
    """The indexes of the cells in which two drawings differ."""
    return [index for index, (old, new) in enumerate(zip(before, after, strict=True)) if old != new]


class Brush(NamedTuple):
    mark: str
    name: str
    single: bool = False
    """Whether only one cell may have this mark."""


@dataclass(frozen=True)
class Editor(Generic[Puzzle]):
    brushes: tuple[Brush, ...]
    blank: Brush
    advice: str
    """What to draw, said to someone who faces a blank canvas."""
    record_of: Callable[[Size, Canvas], Record]
    """The record that a checked canvas stands for, as `Game.complete` takes it."""
    canvas_of: Callable[[Puzzle], Canvas]
    """The drawing of a no-guess puzzle."""
    draw_record: Callable[[Record, int], Canvas] | None = None
    """A drawing of a file's record whatever its verdict, within a budget. Raises Refusal."""
    mend: Callable[[Size, Canvas, int], Canvas] | None = None
    """A drawing that needs no guess and differs in few cells. Raises OutOfBudget."""
    colours: tuple[str, ...] = ()
    """That of each brush, as `#rrggbb`, where a drawing has colours of its own."""
    recoloured: "Callable[[object], Editor[Puzzle]] | None" = None

    def using(self, colours: object) -> "Editor[Puzzle]":
        """The editor for a drawing in these colours, such as a record's. Raises Refusal."""
        return self.recoloured(colours) if self.recoloured and colours else self

    @property
    def legend(self) -> dict[str, str]:
        return {brush.mark: brush.name for brush in (*self.brushes, self.blank)}

    @property
    def can_mend(self) -> bool:
        return self.mend is not None

    def resized(self, size: Size, canvas: Canvas, new: Size) -> Canvas:
        """The drawing cut or padded, at the right and at the bottom."""
        rows = (row[: new.width].ljust(new.width, self.blank.mark) for row in size.rows(canvas))
        return "".join(rows)[: new.area].ljust(new.area, self.blank.mark)

    def check(self, size: Size, canvas: Canvas) -> None:
        if len(canvas) != size.area:
            raise Refusal(f"a {size} drawing has {size.area} cells, and this has {len(canvas)}")
        if stray := set(canvas) - set(self.legend):
            raise Refusal(f"{min(stray)!r} is not a mark: use {' '.join(self.legend)}")
        for brush in self.brushes:
            if brush.single and canvas.count(brush.mark) > 1:
                raise Refusal(f"a drawing has at most one {brush.name}")
