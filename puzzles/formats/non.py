"""The `.non` format: keys, with the clues under `rows` and `columns`."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

from puzzles.formats import clues, colours
from puzzles.formats.cells import picture_of
from puzzles.formats.document import Document, is_heading, sections, written
from puzzles.formats.results import BadLine, Credit, Fault, Found, attempt, one_line, quoted
from puzzles.formats.rows import is_row
from puzzles.formats.streams import Line, encoded
from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.core.palette import LETTERS
from solver.core.records import size_of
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
_COLOUR_KEY = re.compile(r"colou?r[\s:]+(\S[^\s:=]*)[\s:=]+(\S.*)", re.IGNORECASE)
"""A key, and then its colour."""
_GOAL_SIGN = re.compile(r"\S+\s+(\S)")
"""In Nonny's files a colour is followed by its character in a goal."""
_BLACK = "black"
"""The key of a count that is given no colour."""
_ENTITY = re.compile(r"&#?\w{1,32};")


_Sides = tuple[int | None, int | None]
"""The width and the height, where the file gives them."""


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
    """Anything but 0 is filled."""
    return picture_of(cell != "0" for cell in _cells(entry, size))


def _cells(entry: _Entry, size: Size) -> str:
    """A goal's characters. It may be wrapped, and an unknown key may follow it."""
    cells = entry.value.strip('"').replace(" ", "")
    for line in written(entry.below):
        if len(cells) >= size.area and not line.text[0].isdigit():
            break
        cells += line.text.strip('"').replace(" ", "")
    if len(cells) != size.area:
        cause = f"the goal has {len(cells)} cells, and should have {size.area}"
        raise BadLine(entry.line.number, cause)
    return cells


def _named(table: colours.Table, line: Line) -> list[tuple[str, str]]:
    """The blocks of one of Nonny's clues, in which a name holds for the counts after it."""
    blocks, name, words = [], _BLACK, re.findall(r"[^\s,;]+", line.text)
    for word in words:
        if word.isdigit():
            blocks.append((word, name))
        elif (key := colours.spelt_as_in(table, word)) in table:
            name = key
        elif name != _BLACK:
            raise BadLine(line.number, f"{quoted(word)} is neither a length nor a declared colour")
        else:
            return []
    return blocks if words and words[-1].isdigit() else []


def _in_colour(
    lines: Sequence[Line], entries: dict[str, _Entry], sides: _Sides, credit: Credit, place: str
) -> Found | None:
    """The puzzle, if it uses several colours. If it has one, that is taken off its clues."""
    declared = [match for line in lines if (match := _COLOUR_KEY.match(line.text))]
    if not declared:
        return None
    pairs = [(found[1], colours.colour_at(found[2])) for found in declared]
    table, goal = dict(pairs), entries.get("goal")
    keys: dict[str, str | None] = {".": None}
    for found in declared:
        keys[sign[1] if (sign := _GOAL_SIGN.fullmatch(found[2])) else found[1]] = found[1]
    keys["0"] = None

    def cells_of(goal: _Entry, size: Size) -> list[str | None]:
        return [keys.get(cell, colours.spelt_as_in(table, cell)) for cell in _cells(goal, size)]

    lists = {key: entries[key] for key in ("rows", "columns") if key in entries}
    if goal and not lists:
        cells = cells_of(goal, size := _size(entries))
        if len(table.keys() & cells) < 2:
            return None
        colours.check_once(pairs)
        return colours.of_cells(table, size, cells, credit, place)
    table.setdefault(colours.spelt_as_in(table, _BLACK), _BLACK)

    def split(line: Line) -> list[tuple[str, str]]:
        blocks = colours.lettered(line) or _named(table, line)
        return [(digits, colours.spelt_as_in(table, key or _BLACK)) for digits, key in blocks]

    for key, entry in lists.items():
        entries[key] = entry._replace(below=[colours.bare(line, split) for line in entry.below])
    below = {line.number: line for entry in lists.values() for line in entry.below}
    if len(colours.keys_on(below.values(), split)) < 2:
        return None
    colours.check_once(pairs)
    rows, columns = (
        colours.clues_on([below[line.number] for line in each], split)
        for each in _both_lists(entries, sides)
    )
    puzzle, used = colours.of_clues(table, rows, columns, credit, place)
    if not goal:
        return puzzle
    size = size_of(puzzle.record)
    return colours.with_goal(puzzle, used, size, cells_of(goal, size), goal.line.number)


def _size(entries: dict[str, _Entry]) -> Size:
    return Size(*(_side(_required(entries, key)) for key in Size._fields))


def _both_lists(entries: dict[str, _Entry], sides: _Sides) -> tuple[list[Line], list[Line]]:
    return (
        _clue_lines(_required(entries, "rows"), sides[1], "row clues"),
        _clue_lines(_required(entries, "columns"), sides[0], "column clues"),
    )


def _of_clues(entries: dict[str, _Entry], width: int | None, height: int | None) -> Nonogram:
    rows, columns = _both_lists(entries, (width, height))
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
    texts = {field: entries[key].value for field, key in _CREDIT_KEYS.items() if key in entries}
    if found := _in_colour(lines, entries, (width, height), Credit(**texts), place):
        return found
    goal = entries.get("goal")
    if goal and not entries.keys() & {"rows", "columns"}:
        size = _size(entries)
        puzzle = Nonogram.from_picture(size, picture := _goal(goal, size))
    else:
        puzzle = _of_clues(entries, width, height)
        picture = _goal(goal, puzzle.size) if goal else ""
        if goal:
            clues.check_goal(puzzle, Nonogram.from_picture(puzzle.size, picture), goal.line.number)
    return Found(puzzle.record(), Credit(**texts), place, drawing=picture)


def _credit_line(field: str, text: str) -> str:
    if not (field == "licence" and _SPDX.fullmatch(text)):
        text = '"' + escape(text, {'"': "&quot;"}) + '"'
    return f"{_CREDIT_KEYS[field]} {text}"


def clue_text(clue: list[Any], between: str = ",") -> str:
    blocks = (f"{b}" if isinstance(b, int) else f"{b[0]}{LETTERS[b[1] - 1]}" for b in clue)
    return between.join(blocks) or "0"


def write(record: Record, solution: str, credit: Credit) -> bytes:
    palette = zip(LETTERS, record.get("colours", ()), strict=False)
    return encoded(
        *(_credit_line(field, text) for field, text in credit.fields().items()),
        *(f"color {letter} {colour}" for letter, colour in palette),
        f"width {record['width']}",
        f"height {record['height']}",
        "",
        "rows",
        *map(clue_text, record["row_clues"]),
        "",
        "columns",
        *map(clue_text, record["column_clues"]),
    )
