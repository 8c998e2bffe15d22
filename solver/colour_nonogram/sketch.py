"""How a colour nonogram looks: its notes and its sketch."""

from collections import defaultdict

from solver.colour_nonogram.puzzle import SIGNS, ColourNonogram
from solver.colour_nonogram.rules import NOTES, members
from solver.core.palette import LETTERS, paints_of
from solver.core.play import View
from solver.core.sketch import Label, Sketch, runs_of
from solver.nonogram.sketch import clue_places, margin_of


def ruled_out(sign: str) -> list[int]:
    return members(max(0, ord(sign) - NOTES))


def sketch(puzzle: ColourNonogram, view: View) -> Sketch:
    """The clues beside the grid, each block on its colour, or the picture once it is finished."""
    (width, height), rows = puzzle.size, puzzle.size.rows(view)
    is_finished = set(view) <= set(SIGNS)
    left, top = margin = (0, 0) if is_finished else margin_of(puzzle.row_clues, puzzle.column_clues)
    inks = [f"colour-{number}" for number in range(1, len(puzzle.colours) + 1)]
    areas = {ink: runs_of(letter, rows, margin) for ink, letter in zip(inks, LETTERS, strict=False)}
    labels = defaultdict[str, list[Label]](list)
    if not is_finished:
        for x, y, block in clue_places(puzzle.row_clues, puzzle.column_clues):
            if block:
                areas[inks[block[1] - 1]].append((x, y, 1))
            labels[inks[block[1] - 1] if block else "clue"].append(
                (x, y, str(block[0] if block else 0))
            )
    paints = dict(zip(inks, paints_of(puzzle.colours), strict=True))
    return Sketch(left + width, top + height, areas, dict(labels), margin, paints)
