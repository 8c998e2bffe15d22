"""Records: JSON Lines, pretty-printed JSON, or a JSON array."""

import json
import re
from collections.abc import Callable, Iterable, Iterator

from puzzles.formats.results import (
    BadLine,
    Credit,
    Fault,
    Found,
    Result,
    attempt,
    one_line,
)
from puzzles.formats.streams import Line
from solver.core.certification import Record
from solver.core.limits import Refusal
from solver.core.records import required
from solver.games import GAMES

_OPENING = re.compile(r'\s*(?:\{|(?P<array>\[)\s*[]\["{])')
_RECORD_START = re.compile(r'^(\[\s*)?\{\s*"', re.MULTILINE)
_RECORD_LINE = re.compile(r'(\A\s*|^)\{[ \t]*".*\}[ \t]*$', re.MULTILINE)
# A comment or a Markdown fence. No line of JSON starts like this, so none is lost.
_REMARK = re.compile(r"^[ \t]*(#|//|```).*", re.MULTILINE)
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


def _value_at(text: str, index: int, first_line: int) -> tuple[object, int]:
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
        value, index = _value_at(text, index, 1)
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
        value, end = _value_at(line.text, 0, line.number)
        if line.text[end:] not in ("", ","):
            raise Refusal(f"there is more after the record, from column {end + 1}")
        return read(_as_record(value), place)

    for line in lines:
        if not _REMARK.match(line.text):
            yield attempt(name, line.number, read_line, line)


def _as_record(value: object) -> Record:
    if not isinstance(value, dict):
        raise Refusal('a record must be a JSON object, such as {"kind": "nonogram", …}')
    return value if "kind" in value else {key.lower(): field for key, field in value.items()}


def _text_of(record: Record, key: str) -> str:
    text = record.get(key)
    if text is not None and not isinstance(text, str):
        raise Refusal(f'"{key}" must be text')
    return one_line(text) if text else ""


def _from_plain_clues(rows: object, columns: object) -> Record:
    """Many programs write a nonogram as just its two lists of clues."""
    if not (isinstance(rows, list) and isinstance(columns, list)):
        raise Refusal('without a "kind", "rows" and "columns" must be lists of clues')
    size = {"width": len(columns), "height": len(rows)}
    return {"kind": "nonogram", **size, "row_clues": rows, "column_clues": columns}


def puzzle_of(record: Record, place: str) -> Found:
    if "kind" not in record and record.keys() >= {"rows", "columns"}:
        record = record | _from_plain_clues(record["rows"], record["columns"])
    kind = required(record, "kind")
    if not isinstance(kind, str) or kind.lower() not in GAMES:
        raise Refusal(f'"kind" must be {" or ".join(GAMES)}')
    valid = GAMES[kind.lower()].read(record).record()
    if method := _text_of(record, "method"):
        valid["method"] = method
    credited = {"licence": record.get("license")} | record
    return Found(valid, Credit(*(_text_of(credited, key) for key in Credit._fields)), place)


def write(record: Record, solution: str, credit: Credit) -> bytes:
    return json.dumps(record | credit.fields(), separators=(",", ":")).encode() + b"\n"
