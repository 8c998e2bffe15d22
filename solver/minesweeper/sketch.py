import re
from collections import defaultdict

from solver.core.play import View
from solver.core.sketch import Label, Sketch, runs_of
from solver.minesweeper.puzzle import Minefield
from solver.minesweeper.rules import COVERED, EXPLODED, FLAG


def sketch(puzzle: Minefield, view: View) -> Sketch:
    rows = puzzle.size.rows(view)
    labels: dict[str, list[Label]] = defaultdict(list)
    for number in re.finditer("[1-8]", view):
        row, column = divmod(number.start(), puzzle.size.width)
        labels[f"number-{number[0]}"].append((column, row, number[0]))
    areas = {"covered": runs_of(COVERED, rows), "mine": runs_of(FLAG + EXPLODED, rows)}
    return Sketch(*puzzle.size, areas, dict(labels))
