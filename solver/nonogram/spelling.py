"""Nonograms as an export writes them: the clues, and the picture that they spell."""

from solver.certification import Record
from solver.grid import Size
from solver.nonogram.grading import solution
from solver.nonogram.puzzle import EMPTY, FILLED, Nonogram, clue_of
from solver.permutation import Keys
from solver.spelling import Spelling, column_bits, lines_of, row_bits

LISTS = ("row_clues", "column_clues", "solution")
BLANK = "."


def spoiled(puzzle: Nonogram) -> Record:
    picture = solution(puzzle).replace(EMPTY, BLANK)
    return puzzle.record() | {"solution": puzzle.size.rows(picture)}


def spell(size: Size, keys: Keys) -> list[Spelling]:
    rows = row_bits(size, keys)
    return [
        Spelling(_clues(size.width), rows),
        Spelling(_clues(size.height), column_bits(size, keys)),
        Spelling(lines_of(size.width, BLANK, FILLED), rows),
    ]


def _clues(length: int) -> list[list[int]]:
    return [list(clue_of(line)) for line in lines_of(length, EMPTY, FILLED)]
