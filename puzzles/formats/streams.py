"""From a stream of bytes, perhaps gzipped and unable to seek, to lines of text."""

import gzip
import io
import math
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, BinaryIO, NamedTuple

from charset_normalizer import from_bytes

from puzzles.formats.results import BadLine
from solver.core.limits import Refusal

MAX_FILE_BYTES = 10 * 1024 * 1024
FILE_LIMIT = f"the limit of {MAX_FILE_BYTES >> 20} MB"
ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252"]
"""A file is in the first of these that it can be in. The first two need a byte-order mark."""

_GZIP_MAGIC = b"\x1f\x8b\x08"


class Line(NamedTuple):
    number: int
    text: str


class _Replay(io.RawIOBase):
    """The bytes that were taken from a stream to look at them, and then the rest of it."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head = io.BytesIO(head)
        # Unlike read, read1 hands over what a pipe holds now, and does not wait for more.
        self._read: Callable[[int], bytes] = getattr(rest, "read1", rest.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def unpacked(stream: BinaryIO) -> Iterator[Any]:
    """A stream's content, whose faults are refusals. The stream is left open."""
    try:
        head = stream.read(len(_GZIP_MAGIC))
        content = io.BufferedReader(_Replay(head, stream))
        yield gzip.GzipFile(fileobj=content) if head == _GZIP_MAGIC else content
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise Refusal(f"the gzip file is damaged or cut short ({error})") from error
    except OSError as error:
        raise Refusal(f"the file cannot be read ({error.strerror or error})") from error


def whole(stream: BinaryIO) -> bytes:
    """All of an upload's content, which unlike a command's records must be within the limit."""
    with unpacked(stream) as content:
        data: bytes = content.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        verb = "is" if stream.tell() > MAX_FILE_BYTES else "unpacks to"
        raise Refusal(f"the file {verb} over {FILE_LIMIT}")
    return data


def _encoding_of(data: bytes) -> str:
    # The library's ranking favours prose, and would put a garbled puzzle above a sound one.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    possible = (name for match in matches for name in match.could_be_from_charset)
    return min(possible, key=ENCODINGS.index, default="utf_8")


def decoded(data: bytes) -> str:
    """The text of a whole file, with every kind of line ending as a newline."""
    text = data.decode(_encoding_of(data), "replace")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def streamed_lines(head: bytes, rest: BinaryIO) -> Iterator[Line]:
    """The lines that are not blank, one in memory at a time."""
    encoding = _encoding_of(head[:4])
    narrow = encoding not in ("utf_16", "utf_32")
    # Latin-1 keeps each byte as it is, since the first letter outside ASCII may be far down.
    text = io.TextIOWrapper(
        io.BufferedReader(_Replay(head, rest)), "latin-1" if narrow else encoding, "replace"
    )
    room = MAX_FILE_BYTES
    for number in count(1):
        if not (line := text.readline(room + 1)):
            return
        room -= len(line)
        if room < 0:
            raise BadLine(number, f"a record, with the blank lines before it, is over {FILE_LIMIT}")
        if narrow and not line.isascii():
            line = decoded(line.encode("latin-1"))
        if (line := line.replace("\ufeff", "").rstrip("\x1a\n")).strip():
            room = MAX_FILE_BYTES
            yield Line(number, line)


def encoded(*lines: str) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
