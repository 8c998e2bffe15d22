"""The two kinds of step, and how a certificate writes them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple, Self

from solver.core.grid import Cell

VALUE_NAMES = ("empty", "filled")

Json = dict[str, Any]
Settled = dict[int, int]
"""The value of some cells of a line, by position."""


def line_json(line: int, height: int) -> Json:
    return {"row": line} if line < height else {"column": line - height}


def line_from(step: Json, height: int) -> int:
    return int(step["row"] if "row" in step else height + step["column"])


class LineStep(NamedTuple):
    line: int
    cells: Settled

    @classmethod
    def from_json(cls, step: Json, height: int) -> Self:
        cells = {at: value for value, key in enumerate(VALUE_NAMES) for at in step.get(key, ())}
        return cls(line_from(step, height), cells)

    def json(self, height: int) -> Json:
        step = line_json(self.line, height)
        for position, value in self.cells.items():
            step.setdefault(VALUE_NAMES[value], []).append(position)
        return step


def steps_in(marks: Iterable[Sequence[int]]) -> Iterator[LineStep]:
    """The line steps on a part of a board's trail."""
    for line, group in groupby(marks, key=itemgetter(0)):
        yield LineStep(line, {position: value for _, position, value in group})


class Chain(NamedTuple):
    """A contradiction step: an assumption, and the line steps by which it breaks a line."""

    cell: Cell
    assumed: int
    steps: list[LineStep]
    broken_line: int

    @classmethod
    def from_json(cls, step: Json, height: int) -> Self:
        row, column = step["cell"]
        steps = [LineStep.from_json(link, height) for link in step["steps"]]
        assumed = VALUE_NAMES.index(step["assume"])
        return cls((row, column), assumed, steps, line_from(step["conflict"], height))

    def json(self, height: int) -> Json:
        return {
            "cell": list(self.cell),
            "assume": VALUE_NAMES[self.assumed],
            "steps": [step.json(height) for step in self.steps],
            "conflict": line_json(self.broken_line, height),
        }
