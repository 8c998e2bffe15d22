"""Clues with no size: the rows, a blank line, the columns. webpbn's Keen export is such."""

import re
from collections.abc import Iterator

from puzzles.formats import clues
from puzzles.formats.document import Document, blocks
from puzzles.formats.results import Credit, Fault, Found, attempt
from puzzles.formats.streams import Line
from solver.core.limits import MAX_SIDE


def recognises(document: Document) -> bool:
    parts = blocks(document.body)
    lines = [line for part in parts for line in part]
    if len(parts) != 2 or len(lines) > 2 * MAX_SIDE or not all(map(clues.is_clue, lines)):
        return False
    if isinstance(next(read(document)), Found):
        return True
    # Faulty clues may be a picture in 0 and 1 instead, or open with a size that counts them.
    first, second, *_ = map(int, re.findall("[0-9]+", " ".join(line.text for line in lines[:2])))
    is_counted = 0 <= len(lines) - first - second <= 2
    return not is_counted and any(re.search("[2-9]", line.text) for line in lines)


def read(document: Document) -> Iterator[Found | Fault]:
    yield attempt(document.name, document.body[0].number, _puzzle, *blocks(document.body))


def _puzzle(rows: list[Line], columns: list[Line], place: str) -> Found:
    puzzle = clues.inferred(rows, columns, "as rows, a blank line and columns, with no size")
    return Found(puzzle.record(), Credit(), place)
