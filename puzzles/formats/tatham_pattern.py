"""The game IDs of Pattern, from Simon Tatham's collection: `3x2:2/1//2/1`."""

import re

from puzzles.formats.clues import clue_from, clue_texts
from puzzles.formats.results import Credit
from puzzles.formats.streams import encoded
from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.nonogram.puzzle import Nonogram

PATTERN = re.compile(r"(?:[^\s#]*#)?(?P<size>[0-9]{1,9}x[0-9]{1,9}):(?P<clues>[^/]*/.*)")


def record_of(match: re.Match[str]) -> Record:
    size = Size.parse(match["size"])
    clues, _, given = match["clues"].partition(",")
    if given.isalpha():
        raise Refusal("the ID has pre-filled cells, which are not supported")
    if given:
        raise Refusal('blocks are separated by ".", not by ","')
    fields = clues.split("/")
    if len(fields) != size.width + size.height:
        raise Refusal(f"a {size} puzzle has {size.width + size.height} clues, not {len(fields)}")
    lines = tuple(clue_from(field.replace(".", " ").split()) for field in fields)
    return Nonogram(lines[size.width :], lines[: size.width]).record()


def write(record: Record, solution: str, credit: Credit) -> bytes:
    puzzle = Nonogram.from_record(record)
    fields = clue_texts(puzzle.column_clues + puzzle.row_clues, ".", empty="")
    return encoded(f"{puzzle.size}:{'/'.join(fields)}", *credit.comments())
