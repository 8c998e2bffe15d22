"""Olšák's `.g` format: a title, then the row clues and the column clues, each after a `:` line."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile

from puzzles.formats import clues, colours
from puzzles.formats.document import Document, written
from puzzles.formats.non import clue_text
from puzzles.formats.results import BadLine, Credit, Fault, Found, attempt, one_line
from puzzles.formats.streams import Line, encoded
from solver.core.certification import Record
from solver.core.palette import LETTERS

_BARE = "1"
"""The key of a number that has no letter."""
_COLOUR = re.compile(r"(\S):.\s*(\S.*)")


def _dividers(lines: Sequence[Line]) -> list[int]:
    return [index for index, line in enumerate(lines) if line.text.startswith(":")]


def recognises(document: Document) -> bool:
    return document.is_text and len(_dividers(document.lines)) >= 2


def read(document: Document) -> Iterator[Found | Fault]:
    yield attempt(document.name, document.lines[0].number, _puzzle, document.lines)


def _puzzle(lines: Sequence[Line], place: str) -> Found:
    rows, columns, end, *_ = *_dividers(lines), len(lines)
    for line in lines[:rows]:
        if line.text.lower() == "#t":
            raise BadLine(line.number, "#t marks a triddler, and only a grid is a nonogram")
    if extra := [line for line in (*lines[1:rows], *lines[end:]) if clues.is_clue(line)]:
        raise BadLine(extra[0].number, "there is a third list of clues, beside rows and columns")
    across = clues.uncounted_lines(lines[rows], lines[rows + 1 : columns], "row clues")
    down = clues.uncounted_lines(lines[columns], lines[columns + 1 : end], "column clues")
    first = written(lines)[0].text
    credit = Credit(title="" if first[0] in "#:" else one_line(first))
    declared = _declared(lines[:rows])
    table = dict(declared)
    table.setdefault(_BARE, "black")

    def blocks(line: Line) -> list[tuple[str, str]]:
        keyed = colours.lettered(line)
        return [(digits, colours.spelt_as_in(table, key or _BARE)) for digits, key in keyed]

    if declared and len(colours.keys_on([*across, *down], blocks)) > 1:
        colours.check_once(declared)
        lists = colours.clues_on(across, blocks), colours.clues_on(down, blocks)
        return colours.of_clues(table, *lists, credit, place)[0]
    puzzle = clues.inferred(across, down, "as a .g file, with no size")
    clues.check_blanks(across, puzzle.column_clues)
    clues.check_blanks(down, puzzle.row_clues)
    return Found(puzzle.record(), credit, place)


def _declared(lines: Sequence[Line]) -> list[tuple[str, str]]:
    """The colours after `#d`, on lines such as `r:& red`. Key 0 is the background."""
    below = dropwhile(lambda line: not line.text.lower().startswith("#d"), lines)
    matches = (_COLOUR.match(line.text) for line in below)
    return [(found[1], colours.colour_at(found[2])) for found in matches if found]


def write(record: Record, solution: str, credit: Credit) -> bytes:
    palette = zip(LETTERS, record["colours"], strict=False)
    return encoded(
        *credit.comments(),
        "#d",
        "  0:  #ffffff",
        *(f"  {letter}:{letter} {colour}" for letter, colour in palette),
        ": rows",
        *(clue_text(clue, " ") for clue in record["row_clues"]),
        ": columns",
        *(clue_text(clue, " ") for clue in record["column_clues"]),
        ": end",
    )
