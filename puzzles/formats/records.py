"""Records: JSON Lines, pretty-printed JSON, or a JSON array."""

import json
import re
from collections.abc import Callable, Iterable, Iterator

from puzzles.formats.cells import layout_in, layout_record
from puzzles.formats.results import (
    BadLine,
    Credit,
    Fault,
    Found,
    Result,
    attempt,
    short_text,
)
from puzzles.formats.streams import Line
from solver.arguments import standard_record
from solver.core.certification import Record
from solver.core.limits import Refusal
from solver.core.records import list_of, size_of
from solver.games import game_of
from solver.minesweeper.puzzle import SAFE

MAX_TOKENS = 1_000_000

_OPENING = re.compile(r'\s*(?:\{|(?P<array>\[)\s*[]\["{])')
_RECORD_START = re.compile(r'^(\[\s*)?\{\s*"', re.MULTILINE)
_RECORD_LINE = re.compile(r'(\A\s*|^)\{[ \t]*".*\}[ \t]*$', re.MULTILINE)
# A comment or a Markdown fence. No line of JSON starts like this, so none is lost.
_REMARK = re.compile(r"^[ \t]*(#|//|```).*", re.MULTILINE)
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(?P<opens>[\[{])|(?P<closes>[]}])|,')
_SPACE = re.compile(r"\s*")
_SEPARATOR = re.compile(r"\s*,?\s*")


def is_json(text: str) -> bool:
    return bool(_OPENING.match(_REMARK.sub("", text)) or _RECORD_START.search(text))


def is_json_lines(text: str) -> bool:
    """Whether any line is a whole record, so that a bad first line does not hide the rest."""
    text = _REMARK.sub("", text)
    opening = _OPENING.match(text)
    return not (opening and opening["array"]) and bool(_RECORD_LINE.search(text))


def _number(text: str) -> int | float:
    """A JSON number, whole if it can be. Spreadsheets and data frames write 5 as 5.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


_DECODER = json.JSONDecoder(parse_float=_number)


def _is_too_large(text: str, index: int) -> bool:
    """Whether the value that starts here has too many parts to be held in memory."""
    if len(text) - index > MAX_TOKENS:
        depth = 0
        for count, token in enumerate(_TOKEN.finditer(text, index)):
            depth += bool(token["opens"]) - bool(token["closes"])
            if depth <= 0 or count == MAX_TOKENS:
                return depth > 0
    return False


def value_at(text: str, index: int, first_line: int) -> tuple[object, int]:
    if _is_too_large(text, index):
        line = first_line + text.count("\n", 0, index)
        raise BadLine(line, f"the record is over the limit of {MAX_TOKENS:,} parts")
    try:
        return _DECODER.raw_decode(text, index)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON at column {error.colno}: {error.msg.removesuffix(' at')}"
        raise BadLine(first_line + error.lineno - 1, cause) from error
    except (ValueError, RecursionError) as error:
        line = first_line + text.count("\n", 0, index)
        raise BadLine(line, "the JSON has a number too long or lists nested too deep") from error


def _values(text: str) -> Iterator[tuple[int, object]]:
    """Each value of a series or an array, with the line on which it starts."""
    text = _REMARK.sub("", text).rstrip()
    index = len(text) - len(text.lstrip())
    in_array = text.startswith("[", index)
    index += in_array
    line, counted = 1, 0
    while (index := _after(_SPACE, text, index)) < len(text):
        line, counted = line + text.count("\n", counted, index), index
        if in_array and text[index] == "]":
            in_array, index = False, index + 1
            continue
        value, index = value_at(text, index, 1)
        yield line, value
        index = _after(_SEPARATOR, text, index)
    if in_array:
        raise BadLine(text.count("\n") + 1, "the JSON array is cut short: it has no ]")


def _after(pattern: re.Pattern[str], text: str, index: int) -> int:
    match = pattern.match(text, index)
    return match.end() if match else index


def read_json(
    name: str, text: str, read: Callable[[Record, str], Result]
) -> Iterator[Result | Fault]:
    def read_value(value: object, place: str) -> Result:
        return read(_as_record(value), place)

    return (attempt(name, line, read_value, value) for line, value in _values(text))


def read_json_lines(
    name: str, lines: Iterable[Line], read: Callable[[Record, str], Result]
) -> Iterator[Result | Fault]:
    def read_line(line: Line, place: str) -> Result:
        value, end = value_at(text := line.text.strip(), 0, line.number)
        if text[end:] not in ("", ","):
            raise Refusal(f"there is more after the record, from column {end + 1}")
        return read(_as_record(value), place)

    for line in lines:
        if not _REMARK.match(line.text):
            yield attempt(name, line.number, read_line, line)


def _as_record(value: object) -> Record:
    if not isinstance(value, dict):
        raise Refusal('a record must be a JSON object, such as {"kind": "nonogram", …}')
    return standard_record(value)


def _text_of(record: Record, key: str) -> str:
    text = record.get(key)
    if text is not None and not isinstance(text, str):
        raise Refusal(f'"{key}" must be text')
    return short_text(text) if text else ""


def _valid(record: Record) -> Record:
    """A mine layout may lack a start, which is chosen when it is solved."""
    game = game_of(record)
    if "start" in record or game.slug != "minesweeper":
        return dict(game.read(record).record())
    size, cells = size_of(record), "".join(map(str, list_of(record, "rows", record["height"])))
    anywhere = divmod(max(cells.find(SAFE), 0), size.width)
    return layout_record(size, layout_in(game.read(record | {"start": list(anywhere)}).record()))


def puzzle_of(record: Record, place: str) -> Found:
    valid = _valid(record)
    if method := _text_of(record, "method"):
        valid["method"] = method
    credited = {"licence": record.get("license")} | record
    return Found(valid, Credit(*(_text_of(credited, key) for key in Credit._fields)), place)


def write(record: Record, solution: str, credit: Credit) -> bytes:
    return json.dumps(record | credit.fields(), separators=(",", ":")).encode() + b"\n"
