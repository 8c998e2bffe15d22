"""The `.mk` format: height and width on one line, the row clues, `#`, the column clues."""

from collections.abc import Iterator, Sequence

from puzzles.formats import clues, nin
from puzzles.formats.document import Document
from puzzles.formats.results import Credit, Fault, Found, attempt
from puzzles.formats.streams import Line
from solver.core.grid import Size

_DIVIDER = "#"


def recognises(document: Document) -> bool:
    return nin.recognises(document) and any(line.text == _DIVIDER for line in document.body)


def read(document: Document) -> Iterator[Found | Fault]:
    yield attempt(document.name, document.body[0].number, _puzzle, document.body)


def _puzzle(body: Sequence[Line], place: str) -> Found:
    header, *rest = body
    size = Size.checked(*reversed(nin.numbers_on(header)))
    divider = next(index for index, line in enumerate(rest) if line.text == _DIVIDER)
    puzzle = clues.inferred(
        clues.clue_lines(header, rest[:divider], size.height, "row clues"),
        clues.clue_lines(rest[divider], rest[divider + 1 :], size.width, "column clues"),
        f"as a {size} .mk file, whose height comes first",
    )
    return Found(puzzle.record(), Credit(), place)
