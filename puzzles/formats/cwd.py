"""The `.cwd` format: height, width, the row clues, a blank line, the column clues."""

import re
from collections.abc import Iterator, Sequence

from puzzles.formats import clues
from puzzles.formats.document import Document, written
from puzzles.formats.results import BadLine, Credit, Fault, Found, attempt
from puzzles.formats.streams import Line
from solver.arguments import check_inferred
from solver.core.grid import Size

_SIDE = re.compile(r"[1-9][0-9]{0,8}")


def recognises(document: Document) -> bool:
    lines = written(document.body)
    if len(lines) < 2 or not all(_SIDE.fullmatch(line.text) for line in lines[:2]):
        return False
    if any(re.search(r"[^01\s,;]", line.text) for line in lines):
        return True
    # A picture in 0 and 1 can open in the same way, but has no gap where the row clues end.
    height, width = int(lines[0].text), int(lines[1].text)
    return len(lines) == 2 + height + width and not document.body[2 + height].text


def read(document: Document) -> Iterator[Found | Fault]:
    yield attempt(document.name, document.body[0].number, _puzzle, document.body)


def _puzzle(body: Sequence[Line], place: str) -> Found:
    height, width = written(body)[:2]
    size = Size.checked(int(width.text), int(height.text))
    rest = list(body[body.index(width) + 1 :])
    has_gap = len(rest) > size.height and not rest[size.height].text
    if has_gap:
        del rest[size.height]
    lines = clues.clue_lines(height, rest, size.height + size.width, "row and column clues")
    puzzle = clues.nonogram_on(lines[: size.height], lines[size.height :])
    if not has_gap and not clues.is_balanced(puzzle):
        cause = f"a blank line should follow the {size.height} row clues: the height comes first"
        raise BadLine(lines[size.height].number, cause)
    check_inferred(puzzle, f"as a {size} .cwd file, whose height comes first")
    return Found(puzzle.record(), Credit(), place)
