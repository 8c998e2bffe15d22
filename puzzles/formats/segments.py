"""PNG and JPEG files without their notes and animations.

Pillow unpacks those as it opens a file, before any limit is checked, and they can fill the memory.
"""

import io
import re
import struct
from collections.abc import Iterator

from solver.core.limits import Refusal

EXIF_BYTES = 16_000
"""How much of a camera's notes is read. They say early on which way is up."""

_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8"
_KEPT_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND", b"eXIf")
_MARKER = re.compile(rb"\xff([\xc0-\xcf\xda-\xfe])(..)", re.DOTALL)
_SCAN, _EXIF, _JFIF, _ADOBE = 0xDA, 0xE1, 0xE0, 0xEE
_SEQUENTIAL, _PROGRESSIVE = (0xC0, 0xC1, 0xC9), (0xC2, 0xCA)
_TABLES = (0xC4, 0xCC, 0xDB, 0xDD)
_MOST_SEGMENTS = 1000


def bare(data: bytes) -> bytes:
    """The same image. Files of other formats are left as they are."""
    kept = io.BytesIO()
    if data.startswith(_PNG):
        kept.write(_PNG)
        kept.writelines(chunk for name, chunk in png_chunks(data) if name in _KEPT_CHUNKS)
    elif data.startswith(_JPEG):
        kept.write(_JPEG)
        kept.writelines(_kept_segments(data))
    return kept.getvalue() or data


def png_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The name of each chunk, and the whole of it."""
    place = len(_PNG)
    while data.startswith(_PNG) and place + 8 <= len(data):
        length, name = struct.unpack_from(">I4s", data, place)
        yield name, data[place : (place := place + length + 12)]


def _jpeg_segments(data: bytes) -> Iterator[tuple[int, bytes]]:
    """The marker of each segment, and the whole of it. The first scan takes all the rest."""
    place = 0
    for _ in range(_MOST_SEGMENTS):
        if not (found := _MARKER.search(data, place)):
            return
        marker = found[1][0]
        place = len(data) if marker == _SCAN else found.start(2) + int.from_bytes(found[2])
        yield marker, data[found.start() : place]


def _kept_segments(data: bytes) -> Iterator[bytes]:
    has_exif = has_frame = False
    for marker, segment in _jpeg_segments(data):
        if marker in (*_SEQUENTIAL, *_PROGRESSIVE) and not has_frame:
            has_frame = True
            yield segment
        elif marker in (*_TABLES, _JFIF, _ADOBE, _SCAN):
            yield segment
        elif marker == _EXIF and segment[4:8] == b"Exif" and not has_exif:
            has_exif, notes = True, segment[4:EXIF_BYTES]
            yield segment[:2] + (len(notes) + 2).to_bytes(2) + notes
        elif marker < _SCAN:
            raise Refusal("the JPEG is lossless, layered or damaged: save it as an ordinary one")


def has_several_scans(jpeg: bytes) -> bool:
    """Whether a JPEG is progressive, or has a scan for each of its channels."""
    heads = {marker: segment[:10].ljust(10) for marker, segment in _jpeg_segments(jpeg)}
    channels = [heads[marker][9] for marker in _SEQUENTIAL if marker in heads]
    return channels != [heads[_SCAN][4]]
