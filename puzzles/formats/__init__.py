"""Reading and writing puzzle files. No Django here."""

from puzzles.formats.reading import read_positions, read_puzzles, read_records
from puzzles.formats.results import Credit, Fault, Found, FoundPosition
from puzzles.formats.streams import MAX_FILE_BYTES
from puzzles.formats.table import WRITERS, Writer, writers_of

__all__ = [
    "MAX_FILE_BYTES",
    "WRITERS",
    "Credit",
    "Fault",
    "Found",
    "FoundPosition",
    "Writer",
    "read_positions",
    "read_puzzles",
    "read_records",
    "writers_of",
]
