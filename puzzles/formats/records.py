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
from solver.certification import Record
from solver.limits import Refusal
from solver.minesweeper.puzzle import Minefield
from solver.nonogram.puzzle import Nonogram
from solver.records import required

_PUZZLES: dict[str, type[Minefield | Nonogram]] = {"minesweeper": Minefield, "nonogram": Nonogram}
_OPENS_AS_JSON = re.compile(r'\s*(\{|\[\s*[]\["{])')
_RECORD_LINE = re.compile(r"(\A\s*|^)\{.*\}[ \t]*$", re.MULTILINE)
_SPACE = re.compile(r"\s*")
_SEPARATOR = re.compile(r"\s*,?\s*")


def is_json(text: str) -> bool:
    return bool(_OPENS_AS_JSON.match(text))


def is_json_lines(text: str) -> bool:
    """Whether any line is a whole record, so that a bad first line does not hide the rest."""
    is_array = is_json(text) and text.lstrip().startswith("[")
    return not is_array and bool(_RECORD_LINE.search(text))


def _value_at(text: str, index: int, first_line: int) -> tuple[object, int]:
    try:
        return json.JSONDecoder().raw_decode(text, index)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON at column {error.colno}: {error.msg.removesuffix(' at')}"
        raise BadLine(first_line + error.lineno - 1, cause) from error
    except (ValueError, RecursionError) as error:
        line = first_line + text.count("\n", 0, index)
        raise BadLine(line, "the JSON has a number too long or lists nested too deep") from error


def _values(text: str, first_line: int) -> Iterator[tuple[int, object]]:
    """Each value of a series or an array, with the line on which it starts."""
    text = text.rstrip()
    index = len(text) - len(text.lstrip())
    in_array = text.startswith("[", index)
    index += in_array
    line, counted = first_line, 0
    while (index := _after(_SPACE, text, index)) < len(text):
        line, counted = line + text.count("\n", counted, index), index
        if in_array and text[index] == "]":
            in_array, index = False, index + 1
            continue
        value, index = _value_at(text, index, first_line)
        yield line, value
        index = _after(_SEPARATOR, text, index)
    if in_array:
        raise BadLine(first_line + text.count("\n"), "the JSON array is cut short: it has no ]")


def _after(pattern: re.Pattern[str], text: str, index: int) -> int:
    match = pattern.match(text, index)
    return match.end() if match else index


def read_json(
    name: str, text: str, read: Callable[[Record, str], Result]
) -> Iterator[Result | Fault]:
    for line, value in _values(text, 1):
        yield attempt(name, line, lambda value, place: read(_as_record(value), place), value)


def read_json_lines(
    name: str, lines: Iterable[Line], read: Callable[[Record, str], Result]
) -> Iterator[Result | Fault]:
    def read_line(line: Line, place: str) -> Result:
        value, end = _value_at(line.text, 0, line.number)
        if line.text[end:] not in ("", ","):
            raise Refusal(f"there is more after the record, from column {end + 1}")
        return read(_as_record(value), place)

    return (attempt(name, line.number, read_line, line) for line in lines)


def _as_record(value: object) -> Record:
    if not isinstance(value, dict):
        raise Refusal('a record must be a JSON object, such as {"kind": "nonogram", …}')
    return value if "kind" in value else {key.lower(): field for key, field in value.items()}


def _text_of(record: Record, key: str) -> str:
    text = record.get(key)
    if text is not None and not isinstance(text, str):
        raise Refusal(f'"{key}" must be text')
    return one_line(text) if text else ""


def puzzle_of(record: Record, place: str) -> Found:
    kind = required(record, "kind")
    if not isinstance(kind, str) or kind.lower() not in _PUZZLES:
        raise Refusal(f'"kind" must be {" or ".join(_PUZZLES)}')
    valid = _PUZZLES[kind.lower()].from_record(record).record()
    if method := _text_of(record, "method"):
        valid["method"] = method
    credited = {"licence": record.get("license")} | record
    return Found(valid, Credit(*(_text_of(credited, key) for key in Credit._fields)), place)


def write(record: Record, solution: str, credit: Credit) -> bytes:
    return json.dumps(record | credit.fields(), separators=(",", ":")).encode() + b"\n"
