"""From a stream of bytes, perhaps gzipped and unable to seek, to lines of text."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, BinaryIO, NamedTuple

from puzzles.formats.results import BadLine
from solver.core.limits import Refusal

MAX_FILE_BYTES = 10 * 1024 * 1024
FILE_LIMIT = f"the limit of {MAX_FILE_BYTES >> 20} MB"
MAX_GZIP_RATIO = 500

_GZIP_MAGIC = b"\x1f\x8b\x08"
# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")


_DECLARATION = re.compile(rb"""\s*<\?xml[^>]{0,80}?encoding\s*=\s*["']([\w.:-]{1,40})""", re.I)
_ASCII = "<?xml +.\n"
"""Escapes and wide encodings, which no declaration can truly name, write these otherwise."""


class Line(NamedTuple):
    number: int
    text: str
    """Without the spaces at its ends."""


class _Replay(io.RawIOBase):
    """The bytes that were taken from a stream to look at them, and then the rest of it."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head = io.BytesIO(head)
        # Unlike read, read1 hands over what a pipe holds now, and does not wait for more.
        self._read: Callable[[int], bytes] = getattr(rest, "read1", rest.read)
        self.bytes_read = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._read(len(buffer))
        buffer[: len(data)] = data
        self.bytes_read += len(data)
        return len(data)


class _Gunzip(io.RawIOBase):
    def __init__(self, packed: _Replay) -> None:
        self._packed = packed
        self._file = gzip.GzipFile(fileobj=io.BufferedReader(packed))

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            length = self._file.readinto1(buffer)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise Refusal(f"the gzip file is damaged or cut short ({error})") from error
        if self._file.tell() > MAX_FILE_BYTES + MAX_GZIP_RATIO * self._packed.bytes_read:
            raise Refusal(f"the file unpacks to over the limit of {MAX_GZIP_RATIO} times its size")
        return length


def unpacked(stream: BinaryIO) -> BinaryIO:
    """A stream's content. Closing the result leaves the stream open."""
    head = stream.read(len(_GZIP_MAGIC))
    content = _Replay(head, stream)
    return io.BufferedReader(_Gunzip(content) if head == _GZIP_MAGIC else content)


def whole(stream: BinaryIO) -> bytes:
    """All of an upload's content, which unlike a command's JSON Lines must be within the limit."""
    content = unpacked(stream).read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        verb = "is" if stream.tell() > MAX_FILE_BYTES else "unpacks to"
        raise Refusal(f"the file {verb} over {FILE_LIMIT}")
    return content


def _encoding_of(head: bytes) -> str:
    """The Unicode encoding that a file is in.

    Wide text opens with a byte-order mark, or with the zeros that pad ASCII.
    """
    for encoding in _WIDE_ENCODINGS:
        zeros = [byte == 0 for byte in "ab".encode(encoding)]
        marked = head.startswith("\ufeff".encode(encoding))
        if marked or zeros == [byte == 0 for byte in head[: len(zeros)]]:
            return encoding
    return "utf-8"


def _declared_encoding(data: bytes) -> str:
    """What an XML declaration names, if the declaration itself could be written in that."""
    if not (declaration := _DECLARATION.match(data)):
        return "utf-8"
    name = declaration[1].decode()
    try:
        is_possible = _ASCII.encode(name) == _ASCII.encode()
    except LookupError:
        raise BadLine(1, f"the declared encoding, {name!r}, is not known") from None
    except UnicodeError:
        is_possible = False
    codec = codecs.lookup(name).name
    return (
        codec if is_possible and codec not in ("ascii", "raw-unicode-escape", "idna") else "utf-8"
    )


def decoded(data: bytes) -> str:
    """The text of a whole file, with every kind of line ending as a newline."""
    encoding = _encoding_of(data)
    if encoding == "utf-8":
        encoding = _declared_encoding(data)
    text = _narrow_text(data) if encoding == "utf-8" else data.decode(encoding, "replace")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _narrow_text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("windows-1252", "replace")


def streamed_lines(head: bytes, rest: BinaryIO) -> Iterator[Line]:
    """The lines that are not blank, one in memory at a time."""
    encoding = _encoding_of(head)
    narrow = encoding == "utf-8"
    # Latin-1 keeps each byte as it is, so that every line can be decoded in its own way.
    text = io.TextIOWrapper(
        io.BufferedReader(_Replay(head, rest)), "latin-1" if narrow else encoding, "replace"
    )
    room = MAX_FILE_BYTES
    for number in count(1):
        line = text.readline(room + 1)
        if not line:
            return
        room -= len(line)
        if room < 0:
            raise BadLine(number, f"a record, with the blank lines before it, is over {FILE_LIMIT}")
        if narrow and not line.isascii():
            line = _narrow_text(line.encode("latin-1"))
        if line := line.replace("\ufeff", "").strip().rstrip("\x1a"):
            room = MAX_FILE_BYTES
            yield Line(number, line)


def encoded(*lines: str) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
