"""Colour nonograms as an export writes them: the clues, and the picture that they spell."""

from collections.abc import Sequence

from solver.census.bulk_export import Exporting
from solver.colour_nonogram.engine.grading import solution
from solver.colour_nonogram.puzzle import Clue, ColourNonogram
from solver.core.certification import Record
from solver.core.palette import LETTERS
from solver.core.symmetry import copies, text_of
from solver.nonogram.export import BLANK, LINE_TYPE
from solver.nonogram.puzzle import EMPTY

LINE_STEP_TYPE = {**LINE_TYPE, "ruled_out": [[int]]}
STEP_TYPE = {
    **{"round": int, "technique": str, **LINE_STEP_TYPE, "settled": [[int]], "cell": [int]},
    **{"value": int, "assume": int, "steps": [LINE_STEP_TYPE], "conflict": LINE_TYPE},
}


def spoiled(puzzle: ColourNonogram) -> Record:
    picture = solution(puzzle).replace(EMPTY, BLANK)
    return puzzle.record() | {"solution": puzzle.size.rows(picture)}


def least_copy(puzzle: ColourNonogram) -> str:
    """The clues, with colours lettered as they come: a recoloured copy is the same to solve."""
    each_copy = copies(puzzle.row_clues, puzzle.column_clues, lambda clue: clue[::-1])
    return text_of(puzzle.size, min(_words([*across, *down]) for across, down in each_copy))


def _words(clues: Sequence[Clue]) -> list[str]:
    met = dict.fromkeys(colour for clue in clues for _, colour in clue)
    letters = dict(zip(met, LETTERS, strict=False))
    return [",".join(f"{n}{letters[colour]}" for n, colour in clue) or "0" for clue in clues]


EXPORTING = Exporting(
    spoiled=spoiled,
    lists=("colours", "row_clues", "column_clues", "solution"),
    types={
        **{"colours": [str], "row_clues": [[[int]]], "column_clues": [[[int]]]},
        **{"solution": [str], "logic": str, "certificate": [STEP_TYPE]},
    },
)
