"""Every format that is read or written."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from puzzles.formats import records
from puzzles.formats.document import Document
from puzzles.formats.results import Credit, Fault, Found
from solver.certification import Record


class Reader(Protocol):
    """What each format's module offers."""

    def recognises(self, document: Document) -> bool: ...
    def read(self, document: Document) -> Iterator[Found | Fault]: ...


@dataclass(frozen=True)
class Writer:
    slug: str
    name: str
    extension: str
    """Without the dot."""
    content_type: str
    spoils: bool
    """Whether the file gives the answer away."""
    write: Callable[[Record, str, Credit], bytes]
    """Takes the record, the finished view and the credit."""


READERS: Sequence[Reader] = ()

WRITERS: Mapping[str, Sequence[Writer]] = {
    "minesweeper": (
        Writer("json", "JSON record", "json", "application/json", True, records.write),
    ),
    "nonogram": (Writer("json", "JSON record", "json", "application/json", False, records.write),),
}
