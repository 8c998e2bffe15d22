"""The board of a RAWVF replay: headers, then `Board:` with rows of `0` and `*`, then `Events:`."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from puzzles.formats.cells import joined_rows, layout_of, layout_record
from puzzles.formats.document import Document, written
from puzzles.formats.results import BadLine, Credit, Fault, Found, attempt, quoted
from puzzles.formats.streams import Line
from solver.core.grid import Size
from solver.core.limits import Refusal


def _is_board_heading(line: Line) -> bool:
    return line.text.lower() == "board:"


def recognises(document: Document) -> bool:
    headers = takewhile(lambda line: not _is_board_heading(line), document.lines)
    has_width = any(line.text.lower().startswith("width:") for line in headers)
    return has_width and any(map(_is_board_heading, document.lines))


def read(document: Document) -> Iterator[Found | Fault]:
    yield attempt(document.name, document.lines[0].number, _puzzle, written(document.lines))


def _number(headers: Sequence[Line], key: str) -> int | None:
    for line in headers:
        name, _, value = map(str.strip, line.text.partition(":"))
        if name.lower() == key:
            if not re.fullmatch("[0-9]{1,9}", value):
                raise BadLine(line.number, f"{name} is {quoted(value)}, which is not a number")
            return int(value)
    return None


def _puzzle(lines: Sequence[Line], place: str) -> Found:
    board, *others = (index for index, line in enumerate(lines) if _is_board_heading(line))
    if others:
        raise BadLine(lines[others[0]].number, "there is a second board: a replay holds one")
    width, height, mines = (_number(lines[:board], key) for key in ("width", "height", "mines"))
    size = Size.checked(width, height)
    rows = list(takewhile(lambda line: ":" not in line.text, lines[board + 1 :]))
    cells = joined_rows(rows, size.width, "0*", '"*" (mine) or "0"')
    if len(rows) != size.height:
        raise BadLine(lines[board].number, f"there should be {height} rows, not {len(rows)}")
    if mines not in (None, cells.count("*")):
        raise Refusal(f"the replay says {mines} mines, and its board has {cells.count('*')}")
    return Found(layout_record(size, layout_of(cell == "*" for cell in cells)), Credit(), place)
