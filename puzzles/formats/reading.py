"""Recognising a file by its content, and handing it to its format."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import BinaryIO, NoReturn

from puzzles.formats import positions, records, unread
from puzzles.formats.document import Document, is_text
from puzzles.formats.results import BadLine, Fault, Found, FoundPosition, Result, fault_of, quoted
from puzzles.formats.streams import FILE_LIMIT, MAX_FILE_BYTES, decoded, streamed_lines, unpacked
from puzzles.formats.table import READERS
from solver.core.certification import Record
from solver.core.limits import Refusal


def read_puzzles(stream: BinaryIO, name: str, game: str | None = None) -> Iterator[Found | Fault]:
    """Every puzzle of a file in order, with a fault in the place of each bad one.

    `game` is the slug of the game as which to read a bare grid, where it could be either.
    """
    return _read(stream, name, records.puzzle_of, partial(_puzzles_in, game))


def read_positions(stream: BinaryIO, name: str) -> Iterator[FoundPosition | Fault]:
    """Every Minesweeper position of a file in order, with a fault in the place of each bad one."""
    return _read(stream, name, positions.position_of, positions.read)


def read_records(stream: BinaryIO, name: str) -> Iterator[tuple[str, Record] | Fault]:
    """Every JSON object of a file after its place, whatever it holds, or else a fault."""
    return _read(stream, name, lambda record, place: (place, record), _not_json)


def _not_json(document: Document) -> NoReturn:
    raise Refusal("the file is not JSON Lines: write one JSON object a line")


def _puzzles_in(game: str | None, document: Document) -> Iterator[Found | Fault]:
    document = replace(document, game=game) if game else document
    if cause := unread.cause_for(document):
        raise Refusal(cause)
    for reader in READERS:
        if reader.recognises(document):
            return reader.read(document)
    if not document.is_text:
        raise Refusal("the file is not text, nor a PNG, PBM or MBF file")
    line = (document.body or document.lines)[0]
    raise BadLine(line.number, f"{quoted(line.text)} does not start a puzzle in any known format")


def _read(
    stream: BinaryIO,
    name: str,
    read_record: Callable[[Record, str], Result],
    read_document: Callable[[Document], Iterator[Result | Fault]],
) -> Iterator[Result | Fault]:
    try:
        content = unpacked(stream)
        head = _head_of(content)
        document = Document(name, head)
        if document.is_text and records.is_json_lines(document.text):
            results = records.read_json_lines(name, streamed_lines(head, content), read_record)
        elif len(head) > MAX_FILE_BYTES:
            raise Refusal(f"the file is over {FILE_LIMIT}; only JSON Lines may be longer")
        elif document.is_text and records.is_json(document.text):
            results = records.read_json(name, document.text, read_record)
        else:
            results = read_document(document) if document.lines else iter(())
        yield next(results, Fault(name, "the file is empty"))
        yield from results
    except Refusal as refusal:
        yield fault_of(refusal, name)
    except OSError as error:
        yield Fault(name, f"the file cannot be read ({error.strerror or error})")


def _head_of(content: BinaryIO) -> bytes:
    """The first line if that is a record, or else as much as a file may hold and one byte more."""
    first = content.readline(MAX_FILE_BYTES + 1)
    if records.is_json_lines(text := decoded(first)) and is_text(text):
        return first
    return first + content.read(MAX_FILE_BYTES + 1 - len(first))
