"""The two ways to write a record on a line, in parts small enough to be written ahead of time."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from puzzles.formats.record_tables import TEXT_KEYS
from puzzles.formats.results import one_line
from solver.core.certification import Record

_compact = json.JSONEncoder(separators=(",", ":")).encode
_NUMBER = re.compile("[0-9]+(e[0-9]+)?")


class Dialect(ABC):
    slug: str
    """Also the extension of its files."""
    name: str
    line_ends: tuple[str, str]
    list_ends: tuple[str, str]

    @abstractmethod
    def header(self, columns: Sequence[str]) -> str: ...

    @abstractmethod
    def label(self, key: str) -> str:
        """What comes before a field's value."""

    @abstractmethod
    def item(self, value: object) -> str:
        """A value inside a list."""

    @abstractmethod
    def fields(self, record: Record, columns: Sequence[str]) -> str: ...

    def families(self, families: list[str]) -> list[str]:
        """Each family's hex digits as they are written."""
        return families

    def line(self, record: Record, columns: Sequence[str]) -> str:
        return self.fields(record, columns).join(self.line_ends)


class JsonLines(Dialect):
    slug = "jsonl"
    name = "JSON Lines"
    line_ends = ("{", "}\n")
    list_ends = ("[", "]")

    def header(self, columns: Sequence[str]) -> str:
        return ""

    def label(self, key: str) -> str:
        return f"{_compact(key)}:"

    def item(self, value: object) -> str:
        return _compact(value)

    def fields(self, record: Record, columns: Sequence[str]) -> str:
        return _compact({key: record[key] for key in columns if key in record})[1:-1]


class Csv(Dialect):
    """RFC 4180, with JSON for a list. The `csv` module cannot write a cell in parts."""

    slug = "csv"
    name = "CSV"
    line_ends = ("", "\r\n")
    list_ends = ('"[', ']"')

    def header(self, columns: Sequence[str]) -> str:
        return ",".join(columns).join(self.line_ends)

    def label(self, key: str) -> str:
        return ""

    def item(self, value: object) -> str:
        return _compact(value).replace('"', '""')

    def fields(self, record: Record, columns: Sequence[str]) -> str:
        return ",".join(self._cell(key, record[key]) if key in record else "" for key in columns)

    def families(self, families: list[str]) -> list[str]:
        return [f"'{each}" if _NUMBER.fullmatch(each) else each for each in families]

    def _cell(self, key: str, value: object) -> str:
        if key == "family":
            return self.families([str(value)])[0]
        if key in TEXT_KEYS:
            return '"' + as_text(str(value)).replace('"', '""') + '"'
        if isinstance(value, list):
            return f'"{self.item(value)}"'
        return value if isinstance(value, str) else _compact(value)


def as_text(text: str) -> str:
    """People's text, made safe for a cell of a spreadsheet.

    A spreadsheet takes whatever follows an apostrophe for text, not a formula or a number.
    """
    text = one_line(text)
    return text if text[:1].isalpha() else f"'{text}"


DIALECTS: dict[str, Dialect] = {dialect.slug: dialect for dialect in (JsonLines(), Csv())}
