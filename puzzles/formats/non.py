"""The `.non` format: keys, with the clues under `rows` and `columns`."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape

from puzzles.formats import clues
from puzzles.formats.cells import nonogram_of
from puzzles.formats.document import Document, sections, written
from puzzles.formats.results import BadLine, Credit, Fault, Found, attempt, one_line, quoted
from puzzles.formats.streams import Line, encoded
from solver.certification import Record
from solver.grid import Size
from solver.limits import Refusal
from solver.nonogram.puzzle import Nonogram

_CREDIT_KEYS = {"title": "title", "author": "by", "copyright": "copyright", "licence": "license"}
_SYNONYMS = {"author": "by", "licence": "license"}
_KEY = re.compile(
    r"(width|height|goal|title|by|author|copyright|licen[cs]e|(?:rows|columns)(?=[\s:]*$))"
    r"(?![a-z])[\s:=]*(.*)",
    re.IGNORECASE | re.ASCII,
)
_SIGN = re.compile(r"(width|height)[\s:=]+[0-9]+|(rows|columns):?", re.IGNORECASE | re.ASCII)
_ENTITY = re.compile(r"&#?\w{1,32};")


class _Entry(NamedTuple):
    line: Line
    value: str
    below: list[Line]


def recognises(document: Document) -> bool:
    return sum(bool(_SIGN.fullmatch(line.text)) for line in document.lines) > 1


def read(document: Document) -> Iterator[Found | Fault]:
    for lines in sections(document.lines):
        if keys := [line for line in lines if _is_data(line)]:
            yield attempt(document.name, keys[0].number, _puzzle, lines)


def _is_data(line: Line) -> bool:
    return line.text[:1].isdigit() or bool(_KEY.match(line.text))


def _entries(lines: Sequence[Line]) -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    below: list[Line] = []
    for line in lines:
        if match := _KEY.match(line.text):
            key = _SYNONYMS.get(match[1].lower(), match[1].lower())
            if key in entries and key not in _CREDIT_KEYS.values():
                raise BadLine(line.number, f'"{key}" comes twice: put ==== between two puzzles')
            below = []
            entries[key] = _Entry(line, _unquoted(match[2]), below)
        elif not line.text.startswith("#"):
            below.append(line)
    return entries


def _unquoted(value: str) -> str:
    if len(value) > 1 and value[0] in '"“' and value[-1] in '"”':
        value = value[1:-1]
    return one_line(_ENTITY.sub(lambda entity: html.unescape(entity[0]), value))


def _required(entries: dict[str, _Entry], key: str) -> _Entry:
    if key not in entries:
        raise Refusal(f'the puzzle has no "{key}"')
    return entries[key]


def _side(entry: _Entry) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", entry.value):
        raise BadLine(entry.line.number, f"{quoted(entry.value)} is not a number of cells")
    return int(entry.value)


def _clue_lines(entry: _Entry, count: int, what: str) -> list[Line]:
    """The clues under a key, without any unknown keys that come after the last."""
    end = len(entry.below)
    for index, line in reversed(list(enumerate(entry.below))):
        if line.text[:1].isalpha():
            end = index
        elif line.text:
            break
    return clues.clue_lines(entry.line, entry.below[:end], count, what)


def _goal(entry: _Entry, size: Size) -> Nonogram:
    wrapped = (line.text.strip('"') for line in written(entry.below) if line.text[0] in "01")
    cells = (entry.value.strip('"') + "".join(wrapped)).replace(" ", "")
    if rest := cells.strip("01"):
        raise BadLine(entry.line.number, f"the goal has {rest[0]!r}, not 0 or 1: {clues.COLOUR}")
    if len(cells) != size.area:
        cause = f"the goal has {len(cells)} cells, and should have {size.area}"
        raise BadLine(entry.line.number, cause)
    return nonogram_of(size, (cell == "1" for cell in cells))


def _puzzle(lines: Sequence[Line], place: str) -> Found:
    entries = _entries(lines)
    size = Size.checked(_side(_required(entries, "width")), _side(_required(entries, "height")))
    goal = entries.get("goal")
    if goal and not entries.keys() & {"rows", "columns"}:
        puzzle = _goal(goal, size)
    else:
        puzzle = clues.nonogram_on(
            _clue_lines(_required(entries, "rows"), size.height, "row clues"),
            _clue_lines(_required(entries, "columns"), size.width, "column clues"),
        )
        if goal:
            clues.check_goal(puzzle, _goal(goal, size), goal.line.number)
    credit = {field: entries[key].value for field, key in _CREDIT_KEYS.items() if key in entries}
    return Found(puzzle.record(), Credit(**credit), place)


def write(record: Record, solution: str, credit: Credit) -> bytes:
    puzzle = Nonogram.from_record(record)
    texts = {field: escape(text, {'"': "&quot;"}) for field, text in credit.fields().items()}
    return encoded(
        *(f'{_CREDIT_KEYS[field]} "{text}"' for field, text in texts.items()),
        f"width {puzzle.size.width}",
        f"height {puzzle.size.height}",
        "",
        "rows",
        *clues.clue_texts(puzzle.row_clues, ","),
        "",
        "columns",
        *clues.clue_texts(puzzle.column_clues, ","),
    )
