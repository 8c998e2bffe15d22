"""Recognising a file by its content, and handing it to its format."""

import sys
from collections.abc import Callable, Iterator
from typing import BinaryIO, NoReturn

from puzzles.formats import positions, record_tables, records, unread
from puzzles.formats.document import MAX_PARTS, MAX_UPLOAD_PARTS, Document, is_text
from puzzles.formats.results import BadLine, Fault, Found, FoundPosition, Result, fault_of, quoted
from puzzles.formats.streams import FILE_LIMIT, MAX_FILE_BYTES, streamed_lines, unpacked
from puzzles.formats.table import BINARY_READERS, READERS
from solver.core.certification import Record
from solver.core.limits import Refusal

_IN_ENCODINGS = "in UTF-8, Windows-1252, or UTF-16 or UTF-32 with a byte-order mark"


def read_puzzles(
    stream: BinaryIO, name: str, game: str | None = None, most_parts: int = MAX_UPLOAD_PARTS
) -> Iterator[Found | Fault]:
    """Every puzzle of a file in order, with a fault in the place of each bad one.

    `game` is the slug of the game as which to read a bare grid, where it could be either.
    """
    return _read(stream, name, records.puzzle_of, _puzzles_in, game, most_parts)


def read_positions(stream: BinaryIO, name: str) -> Iterator[FoundPosition | Fault]:
    """Every Minesweeper position of a file in order, with a fault in the place of each bad one."""
    return _read(stream, name, positions.position_of, positions.read)


def read_records(stream: BinaryIO, name: str) -> Iterator[tuple[str, Record] | Fault]:
    """Every record of a file after its place, whatever it holds, or else a fault."""
    return _read(stream, name, lambda record, place: (place, record), _not_json)


def _not_json(document: Document) -> NoReturn:
    raise Refusal(f"the file is not JSON Lines, nor a CSV file with {record_tables.HEADER}")


def _puzzles_in(document: Document) -> Iterator[Found | Fault]:
    if cause := unread.cause_for(document):
        raise Refusal(cause)
    for reader in READERS if document.is_text else BINARY_READERS:
        if reader.recognises(document):
            return reader.read(document)
    if not document.is_text:
        raise Refusal(f"the file is not text {_IN_ENCODINGS}, nor a PNG, PBM or MBF file")
    line = (document.body or document.lines)[0]
    raise BadLine(line.number, f"{quoted(line.text)} does not start a puzzle in any known format")


def _read(
    stream: BinaryIO,
    name: str,
    read_record: Callable[[Record, str], Result],
    read_document: Callable[[Document], Iterator[Result | Fault]],
    game: str | None = None,
    most_parts: int = MAX_PARTS,
) -> Iterator[Result | Fault]:
    try:
        with unpacked(stream) as content:
            head = _head_of(content)
            document = Document(name, head, game, most_parts)
            if document.is_text and records.is_json_lines(document.text):
                results = records.read_json_lines(name, streamed_lines(head, content), read_record)
            elif document.is_text and record_tables.recognises(document.text):
                results = record_tables.read(name, streamed_lines(head, content), read_record)
            elif len(head) > MAX_FILE_BYTES:
                raise Refusal(
                    f"the file is over {FILE_LIMIT}; only JSON Lines and CSV may be longer"
                )
            elif document.is_text and records.is_json(document.text):
                results = records.read_json(name, document.text, read_record)
            elif document.is_text and sys.getsizeof(document.text) > 2 * MAX_FILE_BYTES + 100:
                # One such character doubles the memory of a whole text, and of each copy of it.
                raise Refusal("the file has emoji, and is over the limit of 5 MB for such a file")
            else:
                results = read_document(document) if document.text.strip() else iter(())
            yield next(results, Fault(name, "the file is empty"))
            yield from results
    except Refusal as refusal:
        yield fault_of(refusal, name)


def _head_of(content: BinaryIO) -> bytes:
    """The first line if records follow, or else a character more than a file may hold."""
    first = content.readline(MAX_FILE_BYTES + 4)
    text = Document("", first).text
    if is_text(text) and (records.is_json_lines(text) or record_tables.recognises(text)):
        return first
    return first + content.read(MAX_FILE_BYTES + 4 - len(first))
