"""The bytes of an MBF board, written as hex pairs."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile

from puzzles.formats import mbf
from puzzles.formats.cells import cells_of
from puzzles.formats.document import Document, is_heading, written
from puzzles.formats.results import BadLine, Fault, Found, attempt
from puzzles.formats.streams import Line

_NOT_HEX = re.compile(r"[^0-9a-fA-F]")
# The high byte of the count starts with 0, which sets a header apart from a clue or a word.
_HEADER = re.compile(r"(?:[0-9a-f]{2} ){2}0[0-9a-f] [0-9a-f]{2}|[0-9a-f]{4}0[0-9a-f]{3,}$", re.I)


def _hex_lines(document: Document) -> list[Line]:
    def is_title(line: Line) -> bool:
        has_words = _NOT_HEX.search(cells_of(line)) or line.text.isalpha()
        return is_heading(line.text) and bool(has_words) and not _HEADER.match(line.text)

    return list(dropwhile(is_title, written(document.lines)))


def recognises(document: Document) -> bool:
    lines = _hex_lines(document)
    digits = "".join(map(cells_of, lines))
    is_hex = not _NOT_HEX.search(digits)
    is_whole = is_hex and len(digits) % 2 == 0 and mbf.is_whole(bytes.fromhex(digits))
    if not digits.strip("01"):
        # Several rows of 0 and 1 are a picture, even when they happen to add up as a board.
        return is_whole and len(lines) == 1
    header = _HEADER.match(lines[0].text)
    return is_whole or bool(header and (is_hex or " " in header[0]))


def read(document: Document) -> Iterator[Found | Fault]:
    lines = _hex_lines(document)
    yield attempt(document.name, lines[0].number, _puzzle, lines)


def _puzzle(lines: Sequence[Line], place: str) -> Found:
    for line in lines:
        if wrong := _NOT_HEX.search(cells_of(line)):
            raise BadLine(line.number, f"{wrong[0]!r} is not a hex digit of an MBF board")
    digits = "".join(map(cells_of, lines))
    if len(digits) % 2:
        raise BadLine(lines[-1].number, "the MBF board has an odd number of hex digits")
    return mbf.puzzle_of(bytes.fromhex(digits), place)
