"""The `.non` format: keys, with the clues under `rows` and `columns`."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape

from puzzles.formats import clues
from puzzles.formats.cells import picture_of
from puzzles.formats.document import Document, is_heading, sections, written
from puzzles.formats.results import BadLine, Credit, Fault, Found, attempt, one_line, quoted
from puzzles.formats.rows import is_row
from puzzles.formats.streams import Line, encoded
from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.nonogram.puzzle import Nonogram

_CREDIT_KEYS = {"title": "title", "author": "by", "copyright": "copyright", "licence": "license"}
_SECTIONS = ("rows", "columns", "goal", "saved")
_SYNONYMS = {"author": "by", "licence": "license"}
_KEY = re.compile(
    r"((?:width|height)(?![a-z_-])"
    r"|(?:goal|saved|title|by|author|copyright|licen[cs]e)(?![\w-])"
    r"|(?:rows|columns)(?=[\s:=]*[0-9]*$))"
    r"[\s:=]*(.*)",
    re.IGNORECASE | re.ASCII,
)
_SIGN = re.compile(
    r"(width|height)[\s:=]+[0-9]+|(rows|columns)[\s:=]*[0-9]*", re.IGNORECASE | re.ASCII
)
_SPDX = re.compile(r"[A-Za-z0-9][A-Za-z0-9.+-]*")
_COLOUR_KEY = re.compile(r"colou?r\s+(\S+)\s", re.IGNORECASE)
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
    return not _is_words(line) or bool(_KEY.match(line.text))


def _is_words(line: Line) -> bool:
    """Whether a line could be a key, a title or a comment."""
    text = line.text
    return text[:1].isalpha() or is_heading(text) or (text[0] == "#" and not is_row(text[1:]))


def _entries(lines: Sequence[Line]) -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    below: list[Line] = []
    takes_lines = False
    for line in lines:
        if match := _KEY.match(line.text):
            key = _SYNONYMS.get(match[1].lower(), match[1].lower())
            if key in entries and key not in _CREDIT_KEYS.values():
                raise BadLine(line.number, f'"{key}" comes twice: put ==== between two puzzles')
            below, takes_lines = [], key in _SECTIONS
            entries[key] = _Entry(line, _unquoted(match[2]), below)
        elif not (takes_lines or _is_words(line)):
            raise BadLine(line.number, f'{quoted(line.text)} is not under "rows" or "columns"')
        elif not (line.text.startswith("#") and _is_words(line)):
            # An unknown key may have lines of its own.
            takes_lines = takes_lines or bool(entries and line.text[:1].isalpha())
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


def _count(entries: dict[str, _Entry], side: str, section: str) -> int | None:
    """How many lines a direction has, if the file says: as `height 20`, or as `rows 20`."""
    given = [entries[key] for key in (side, section) if key in entries]
    counts = [_side(entry) for entry in given if entry.value or entry is entries.get(side)]
    if len(set(counts)) > 1:
        cause = f"there are {counts[1]} {section}, but the {side} is {counts[0]}"
        raise BadLine(given[1].line.number, cause)
    return counts[0] if counts else None


def _clue_lines(entry: _Entry, count: int | None, what: str) -> list[Line]:
    """The clues under a key, without any unknown keys that come after the last."""
    end = len(entry.below)
    for index, line in reversed(list(enumerate(entry.below))):
        if line.text[:1].isalpha():
            end = index
        elif line.text:
            break
    if count is None:
        return clues.uncounted_lines(entry.line, entry.below[:end], what)
    return clues.clue_lines(entry.line, entry.below[:end], count, what)


def _goal(entry: _Entry, size: Size) -> str:
    """Anything but 0 is filled. It may be wrapped, and an unknown key may follow it."""
    cells = entry.value.strip('"').replace(" ", "")
    for line in written(entry.below):
        if len(cells) >= size.area and not line.text[0].isdigit():
            break
        cells += line.text.strip('"').replace(" ", "")
    if len(cells) != size.area:
        cause = f"the goal has {len(cells)} cells, and should have {size.area}"
        raise BadLine(entry.line.number, cause)
    return picture_of(cell != "0" for cell in cells)


def _check_one_colour(lines: Sequence[Line], entries: dict[str, _Entry]) -> None:
    """A puzzle is in colour if its clues name a declared colour, or its lone goal has several."""
    declared = {found[1] for line in lines if (found := _COLOUR_KEY.match(line.text))}
    lists = [entries[key] for key in ("rows", "columns") if key in entries]
    for line in (
        line for entry in lists for line in entry.below if not _COLOUR_KEY.match(line.text)
    ):
        if named := [word for word in line.text.split() if word in declared and word.isalpha()]:
            raise BadLine(line.number, f"{quoted(named[0])} names a colour: {clues.COLOUR}")
    if not lists and (goal := entries.get("goal")):
        used = set(goal.value).union(*(line.text for line in goal.below if " " not in line.text))
        if len(declared & used - {"0"}) > 1:
            raise BadLine(goal.line.number, f"the goal has several colours: {clues.COLOUR}")


def _of_clues(entries: dict[str, _Entry], width: int | None, height: int | None) -> Nonogram:
    rows = _clue_lines(_required(entries, "rows"), height, "row clues")
    columns = _clue_lines(_required(entries, "columns"), width, "column clues")
    if width and height:
        return clues.nonogram_on(rows, columns)
    puzzle = clues.inferred(rows, columns, "as one clue a line, with no size")
    if not height:
        clues.check_blanks(rows, puzzle.column_clues)
    if not width:
        clues.check_blanks(columns, puzzle.row_clues)
    return puzzle


def _puzzle(lines: Sequence[Line], place: str) -> Found:
    entries = _entries(lines)
    width, height = _count(entries, "width", "columns"), _count(entries, "height", "rows")
    Size.checked(*(1 if side is None else side for side in (width, height)))
    _check_one_colour(lines, entries)
    goal = entries.get("goal")
    if goal and not entries.keys() & {"rows", "columns"}:
        size = Size(*(_side(_required(entries, key)) for key in Size._fields))
        puzzle = Nonogram.from_picture(size, picture := _goal(goal, size))
    else:
        puzzle = _of_clues(entries, width, height)
        picture = _goal(goal, puzzle.size) if goal else ""
        if goal:
            clues.check_goal(puzzle, Nonogram.from_picture(puzzle.size, picture), goal.line.number)
    credit = {field: entries[key].value for field, key in _CREDIT_KEYS.items() if key in entries}
    return Found(puzzle.record(), Credit(**credit), place, drawing=picture)


def _credit_line(field: str, text: str) -> str:
    if not (field == "licence" and _SPDX.fullmatch(text)):
        text = '"' + escape(text, {'"': "&quot;"}) + '"'
    return f"{_CREDIT_KEYS[field]} {text}"


def write(record: Record, solution: str, credit: Credit) -> bytes:
    puzzle = Nonogram.from_record(record)
    return encoded(
        *(_credit_line(field, text) for field, text in credit.fields().items()),
        f"width {puzzle.size.width}",
        f"height {puzzle.size.height}",
        "",
        "rows",
        *clues.clue_texts(puzzle.row_clues, ","),
        "",
        "columns",
        *clues.clue_texts(puzzle.column_clues, ","),
    )
