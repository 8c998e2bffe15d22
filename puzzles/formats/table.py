"""Every format that is read or written."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from puzzles.formats import (
    bare_clues,
    cwd,
    gnonograms,
    images,
    mbf,
    mbf_text,
    mk,
    nin,
    non,
    olsak,
    pttacg,
    puzzlink,
    rawvf,
    records,
    saved_mines,
    tatham_mines,
    tatham_pattern,
    tatham_save,
    text_grid,
    webpbn,
)
from puzzles.formats.document import Document
from puzzles.formats.one_liners import OneLiners
from puzzles.formats.results import Credit, Fault, Found
from solver.core.certification import Record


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


BINARY_READERS: Sequence[Reader] = (images, mbf)
# The first to recognise a file reads it, so the formats with the surest signs come first.
READERS: Sequence[Reader] = (
    images,
    webpbn,
    saved_mines,
    tatham_save,
    rawvf,
    gnonograms,
    non,
    olsak,
    OneLiners(tatham_mines, tatham_pattern, pttacg, puzzlink),
    mk,
    mbf_text,
    bare_clues,
    nin,
    cwd,
    text_grid,
)

_JSON = "application/json"
_TEXT = "text/plain; charset=utf-8"

_RECORD = Writer("json", "JSON record", "json", _JSON, True, records.write)
_PICTURE = Writer("png", "PNG picture", "png", "image/png", True, images.write)
_OF_CLUES = (
    replace(_RECORD, spoils=False),
    Writer("non", ".non file", "non", _TEXT, False, non.write),
    Writer("xml", "webpbn XML", "xml", "application/xml", False, webpbn.write),
)

WRITERS: Mapping[str, Sequence[Writer]] = {
    "minesweeper": (
        _RECORD,
        Writer("tatham", "Tatham's Mines ID", "txt", _TEXT, True, tatham_mines.write),
        Writer("mbf", "MBF board", "mbf", "application/octet-stream", True, mbf.write),
        Writer("grid", "Text grid", "txt", _TEXT, True, text_grid.write_layout),
    ),
    "nonogram": (
        *_OF_CLUES,
        Writer("tatham", "Tatham's Pattern ID", "txt", _TEXT, False, tatham_pattern.write),
        Writer("puzzlink", "puzz.link URL", "txt", _TEXT, False, puzzlink.write),
        Writer("grid", "Text grid", "txt", _TEXT, True, text_grid.write_picture),
        _PICTURE,
    ),
    "colour-nonogram": (
        *_OF_CLUES,
        Writer("g", "Olšák's .g file", "g", _TEXT, False, olsak.write),
        _PICTURE,
    ),
}


def writers_of(kind: str) -> Sequence[Writer]:
    """A game with no formats of its own has its record, which may hold the answer."""
    return WRITERS.get(kind, (_RECORD,))
