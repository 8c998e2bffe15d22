"""Minesweeper positions: records, and the `.mine` format of a header above the player's view."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from puzzles.formats.cells import joined_rows
from puzzles.formats.document import Document, is_heading, written
from puzzles.formats.results import BadLine, Fault, FoundPosition, attempt
from puzzles.formats.streams import Line
from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.minesweeper.position import SYMBOLS, Position
from solver.minesweeper.rules import COVERED, FLAG

_HEADER = re.compile(r"[0-9]{1,9}(?: ?[xX×] ?[0-9]{1,9}){2}")
_NO_HEADER = "a position opens with WIDTHxHEIGHTxMINES, such as 9x9x10"
_ADVICE = "0 to 8, H or ? (covered), or F or * (flag)"


def position_of(record: Record, place: str) -> FoundPosition:
    return FoundPosition(Position.from_record(record), place)


def recognises(document: Document) -> bool:
    """Whether a file holds positions.

    A row of a layout can look like the header, but no layout has covered cells.
    """
    header, *rows = written(document.body) or [Line(1, "")]
    return bool(_HEADER.fullmatch(header.text)) and any(
        set(row.text.upper()) & set("HFM?") for row in rows
    )


def read(document: Document) -> Iterator[FoundPosition | Fault]:
    for lines in stretches(document):
        yield attempt(document.name, lines[0].number, _position, lines)


def stretches(document: Document) -> list[list[Line]]:
    """Each header, with the lines under it."""
    lines = written(document.lines)
    headers = [index for index, line in enumerate(lines) if _HEADER.fullmatch(line.text)]
    if not headers:
        raise BadLine(lines[0].number, _NO_HEADER)
    if stray := [line for line in lines[: headers[0]] if not _is_note(line)]:
        raise BadLine(stray[0].number, _NO_HEADER)
    return [lines[first:end] for first, end in pairwise([*headers, len(lines)])]


def _is_note(line: Line) -> bool:
    return is_heading(re.sub("[HFMhfm]", "0", line.text))


def contents(lines: Sequence[Line]) -> tuple[Size, int, str]:
    """The size, the total of mines, and the cells as they are written, in lower case."""
    header, *rows = lines
    width, height, mines = map(int, re.findall("[0-9]+", header.text))
    size = Size.checked(width, height)
    # The next position's title, or a closing note, may follow the last row.
    while len(rows) > height and _is_note(rows[-1]):
        rows.pop()
    cells = joined_rows(rows, width, SYMBOLS.lower() + "?m*", _ADVICE)
    if len(rows) != height:
        raise Refusal(f"the header says {height} rows, and there are {len(rows)}")
    return size, mines, cells


def _position(lines: Sequence[Line], place: str) -> FoundPosition:
    size, mines, cells = contents(lines)
    view = re.sub("[?M]", COVERED, cells.upper()).replace("*", FLAG)
    return FoundPosition(Position(size, mines, view), place)
