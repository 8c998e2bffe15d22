"""Olšák's `.g` format: a title, then the row clues and the column clues, each after a `:` line."""

from collections.abc import Iterator, Sequence

from puzzles.formats import clues
from puzzles.formats.document import Document, written
from puzzles.formats.results import BadLine, Credit, Fault, Found, attempt, one_line
from puzzles.formats.streams import Line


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
    # A table of colours is passed over: the clues themselves tell whether they use more than one.
    across = clues.uncounted_lines(lines[rows], lines[rows + 1 : columns], "row clues")
    down = clues.uncounted_lines(lines[columns], lines[columns + 1 : end], "column clues")
    puzzle = clues.inferred(across, down, "as a .g file, with no size")
    clues.check_blanks(across, puzzle.column_clues)
    clues.check_blanks(down, puzzle.row_clues)
    first = written(lines)[0].text
    return Found(puzzle.record(), Credit(title="" if first[0] in "#:" else one_line(first)), place)
