"""Olšák's `.g` format: a title, then the row clues and the column clues, each after a `:` line."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile

from puzzles.formats import clues, colours
from puzzles.formats.document import Document, written
from puzzles.formats.results import BadLine, Credit, Fault, Found, attempt, one_line
from puzzles.formats.streams import Line

_BARE = "1"
"""The key of a number that has no letter."""
_COLOUR = re.compile(r"(\S):.\s*(\S+)")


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
    if len(colours.keys_on([*across, *down], _blocks)) > 1 and (table := _table(lines[:rows])):
        lists = colours.clues_on(across, _blocks), colours.clues_on(down, _blocks)
        return colours.of_clues(table, *lists, credit, place)[0]
    puzzle = clues.inferred(across, down, "as a .g file, with no size")
    clues.check_blanks(across, puzzle.column_clues)
    clues.check_blanks(down, puzzle.row_clues)
    return Found(puzzle.record(), credit, place)


def _blocks(line: Line) -> list[tuple[str, str]]:
    return [(digits, key or _BARE) for digits, key in colours.lettered(line)]


def _table(lines: Sequence[Line]) -> colours.Table:
    """The colours after `#d`, on lines such as `r:& red`. Key 0 is the background."""
    below = dropwhile(lambda line: not line.text.lower().startswith("#d"), lines)
    table = {found[1]: found[2] for line in below if (found := _COLOUR.match(line.text))}
    return table and table | {_BARE: table.get(_BARE, "black")}
