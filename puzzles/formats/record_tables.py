"""Records as the rows of a CSV file, as an export writes them and a spreadsheet saves them."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

from puzzles.formats.document import check_headings
from puzzles.formats.records import MAX_TOKENS, value_at
from puzzles.formats.results import BadLine, Credit, Fault, Result, attempt
from puzzles.formats.streams import MAX_FILE_BYTES, Line
from solver.arguments import standard_record
from solver.core.certification import Record
from solver.core.limits import Refusal

HEADER = 'a column named "kind" or "answer"'
TEXT_KEYS = ("method", *Credit._fields)
"""The fields that people write, and that a puzzle may lack."""

_NAMES = r'(?:"?[\w .:-]*"?[,;\t])'
_HEADER = re.compile(rf'^(?=.*[,;\t]){_NAMES}*? *"?(?:kind|answer)"? *(?:[,;\t]|$)', re.I | re.M)
_HEADER_WITHIN = 2000
_WHOLE = re.compile(r"([0-9]{1,18})(?:[.,]0+)?")
_NUMBER_KEYS = ("number", "width", "height", "mines")

# A puzzle's steps are one cell.
csv.field_size_limit(MAX_FILE_BYTES)


def recognises(text: str) -> bool:
    return not text.lstrip().startswith(("{", "[")) and bool(_HEADER.search(text[:_HEADER_WITHIN]))


def read(
    name: str, lines: Iterator[Line], read_record: Callable[[Record, str], Result]
) -> Iterator[Result | Fault]:
    for header in lines:
        if _HEADER.match(header.text[:_HEADER_WITHIN]):
            break
        check_headings([Line(header.number, header.text.strip(",;\t"))])
    delimiter, number, delimiters = max(",;\t", key=header.text.count), header.number, 0

    def texts() -> Iterator[str]:
        nonlocal number, delimiters
        for number, text in chain([header], lines):
            delimiters += text.count(delimiter)
            if delimiters > MAX_TOKENS:
                raise BadLine(number, f"the row is over the limit of {MAX_TOKENS:,} parts")
            yield text + "\n"

    def read_row(cells: list[str], place: str) -> Result:
        if len(cells) < len(keys) or any(cells[len(keys) :]):
            raise Refusal(f"the row has {len(cells)} cells, and the header has {len(keys)}")
        pairs = zip(keys, map(str.strip, cells), strict=False)
        record = {key: _value(key, cell, number) for key, cell in pairs if cell}
        return read_record(standard_record(record), place)

    rows = csv.reader(texts(), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        names = next(rows)
        keys = [key.strip().lower() for key in names]
        while not keys[-1]:
            keys.pop()
        for cells in rows:
            delimiters = 0
            if any(cells) and cells != names:
                yield attempt(name, number, read_row, cells)
    except csv.Error as error:
        raise BadLine(number, f"not valid CSV: {error}") from error


def _value(key: str, cell: str, line: int) -> object:
    if key in TEXT_KEYS:
        # An export puts an apostrophe before text that a spreadsheet might take for a formula.
        return cell.removeprefix("'")
    if key in _NUMBER_KEYS and (whole := _WHOLE.fullmatch(cell)):
        return int(whole[1])
    if cell.startswith(("[", "{")):
        with suppress(BadLine):
            value, end = value_at(cell, 0, line)
            return value if end == len(cell) else cell
    return cell
