"""Nonograms as an export writes them: the clues, and the picture that they spell."""

from functools import lru_cache

import numpy as np

from solver.census.bulk_export import BulkList, Exporting, column_bits, lines_of, row_bits
from solver.census.permutation import Keys
from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.motions import images_of
from solver.core.symmetry import LeastCopies, Lines, copies, ranked, text_of
from solver.nonogram.engine.grading import solution
from solver.nonogram.puzzle import EMPTY, FILLED, OPEN, Clue, Nonogram, clue_of

LISTS = ("row_clues", "column_clues", "solution")
BLANK = "."
LINE_TYPE = {"row": int, "column": int}
LINE_STEP_TYPE = {**LINE_TYPE, "filled": [int], "empty": [int]}
STEP_TYPE = {
    **{"round": int, "technique": str, **LINE_STEP_TYPE, "cell": [int], "assume": str},
    **{"steps": [LINE_STEP_TYPE], "conflict": LINE_TYPE},
}


def spoiled(puzzle: Nonogram) -> Record:
    picture = solution(puzzle).replace(EMPTY, BLANK)
    return puzzle.record() | {"solution": puzzle.size.rows(picture)}


def least_copy(puzzle: Nonogram) -> str:
    """The clues, so that a family needs no solving and gives no picture away."""
    rows, columns = [*map(_word, puzzle.row_clues)], [*map(_word, puzzle.column_clues)]
    each_copy = copies(rows, columns, _backwards)
    return text_of(puzzle.size, min([*across, *down] for across, down in each_copy))


def least_copies(size: Size, keys: Keys) -> LeastCopies:
    row_words, rows = ranked([*map(_word, _clues(size.width))], row_bits(size, keys))
    column_words, columns = ranked([*map(_word, _clues(size.height))], column_bits(size, keys))
    short, long = sorted([row_words, column_words], key=len)
    each_copy = copies(rows, columns, Lines.backwards)
    return LeastCopies.among(
        size,
        [long] * min(size) + [short] * max(size),
        ([line.ranks for line in (*rows, *columns)] for rows, columns in each_copy),
    )


def families(size: Size, keys: Keys) -> Keys:
    """A no-guess puzzle has one picture, so its family is the copies of that."""
    return images_of(size, keys.astype(np.int64)).astype(keys.dtype)


def bulk_lists(size: Size, keys: Keys) -> list[BulkList]:
    rows = row_bits(size, keys)
    return [
        BulkList([*map(list, _clues(size.width))], rows),
        BulkList([*map(list, _clues(size.height))], column_bits(size, keys)),
        BulkList(lines_of(size.width, BLANK, FILLED), rows),
    ]


def views(size: Size, keys: Keys) -> BulkList:
    return BulkList([OPEN * size.width], np.zeros((len(keys), size.height), np.int64))


@lru_cache(maxsize=4096)
def _word(clue: Clue) -> str:
    return ",".join(map(str, clue)) or "0"


@lru_cache(maxsize=4096)
def _backwards(word: str) -> str:
    return ",".join(word.split(",")[::-1])


def _clues(length: int) -> list[Clue]:
    return [clue_of(line) for line in lines_of(length, EMPTY, FILLED)]


EXPORTING = Exporting(
    spoiled=spoiled,
    lists=LISTS,
    bulk_lists=bulk_lists,
    least_copies=least_copies,
    families=families,
    views=views,
    types={
        **{"row_clues": [[int]], "column_clues": [[int]], "solution": [str]},
        **{"logic": str, "certificate": [STEP_TYPE]},
    },
)
