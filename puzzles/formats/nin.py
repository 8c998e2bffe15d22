"""The `.nin` format: width and height on one line, the row clues, the column clues."""

import re
from collections.abc import Iterator, Sequence

from puzzles.formats import clues
from puzzles.formats.document import Document, written
from puzzles.formats.results import Credit, Fault, Found, attempt
from puzzles.formats.rows import is_row
from puzzles.formats.streams import Line
from solver.core.grid import Size
from solver.core.limits import MAX_SIDE

_HEADER = re.compile(r"([1-9][0-9]{0,8})[\s,;]+([1-9][0-9]{0,8})[\s,;]*")


def recognises(document: Document) -> bool:
    """A grid may stand under the same header, but most of its rows could not be clues."""
    header, *rest = written(document.body)[:MAX_SIDE] or [Line(1, "")]
    rows = [line for line in rest if is_row(line.text) and not clues.is_clue(line)]
    if not _HEADER.fullmatch(header.text) or 2 * len(rows) > len(rest):
        return False
    # Two filled cells of a picture look like the header of a puzzle with two clues.
    return numbers_on(header) != [1, 1] or len(rest) <= 2


def read(document: Document) -> Iterator[Found | Fault]:
    yield attempt(document.name, document.body[0].number, _puzzle, document.body)


def numbers_on(header: Line) -> list[int]:
    return list(map(int, re.findall("[0-9]+", header.text)))


def _puzzle(body: Sequence[Line], place: str) -> Found:
    header, *rest = body
    size = Size.checked(*numbers_on(header))
    lines = clues.clue_lines(header, rest, size.height + size.width, "row and column clues")
    how = f"as a {size} .nin file, whose width comes first"
    puzzle = clues.inferred(lines[: size.height], lines[size.height :], how)
    return Found(puzzle.record(), Credit(), place)
