"""The `.nin` format: width and height on one line, the row clues, the column clues."""

import re
from collections.abc import Iterator, Sequence

from puzzles.formats import clues
from puzzles.formats.document import Document
from puzzles.formats.results import Credit, Fault, Found, attempt
from puzzles.formats.streams import Line
from solver.core.grid import Size

_HEADER = re.compile(r"([1-9][0-9]{0,8})[\s,;]+([1-9][0-9]{0,8})[\s,;]*")


def recognises(document: Document) -> bool:
    return bool(document.body and _HEADER.fullmatch(document.body[0].text))


def read(document: Document) -> Iterator[Found | Fault]:
    yield attempt(document.name, document.body[0].number, _puzzle, document.body)


def numbers_on(header: Line) -> list[int]:
    return list(map(int, re.findall("[0-9]+", header.text)))


def _puzzle(body: Sequence[Line], place: str) -> Found:
    header, *rest = body
    size = Size.checked(*numbers_on(header))
    lines = clues.clue_lines(header, rest, size.height + size.width, "row and column clues")
    puzzle = clues.nonogram_on(lines[: size.height], lines[size.height :])
    return Found(puzzle.record(), Credit(), place)
