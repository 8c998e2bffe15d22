"""Minesweeper positions."""

from collections.abc import Iterator

from puzzles.formats.document import Document
from puzzles.formats.results import Fault, FoundPosition
from solver.certification import Record
from solver.limits import Refusal
from solver.minesweeper.position import Position


def position_of(record: Record, place: str) -> FoundPosition:
    return FoundPosition(Position.from_record(record), place)


def read(document: Document) -> Iterator[FoundPosition | Fault]:
    raise Refusal("this is not a position in any format that can be read")
