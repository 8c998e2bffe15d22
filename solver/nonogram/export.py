"""Nonograms as an export writes them: the clues, and the picture that they spell."""

from solver.bulk_export import BulkList, column_bits, lines_of, row_bits
from solver.certification import Record
from solver.grid import Size
from solver.nonogram.engine.grading import solution
from solver.nonogram.puzzle import EMPTY, FILLED, Nonogram, clue_of
from solver.permutation import Keys

LISTS = ("row_clues", "column_clues", "solution")
BLANK = "."


def spoiled(puzzle: Nonogram) -> Record:
    picture = solution(puzzle).replace(EMPTY, BLANK)
    return puzzle.record() | {"solution": puzzle.size.rows(picture)}


def bulk_lists(size: Size, keys: Keys) -> list[BulkList]:
    rows = row_bits(size, keys)
    return [
        BulkList(_clues(size.width), rows),
        BulkList(_clues(size.height), column_bits(size, keys)),
        BulkList(lines_of(size.width, BLANK, FILLED), rows),
    ]


def _clues(length: int) -> list[list[int]]:
    return [list(clue_of(line)) for line in lines_of(length, EMPTY, FILLED)]
