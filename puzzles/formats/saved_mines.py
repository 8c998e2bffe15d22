"""A `.mine` file that marks its hidden mines, as JSMinesweeper does, and so has a layout."""

from collections.abc import Iterator, Sequence

from puzzles.formats import positions
from puzzles.formats.cells import layout_of, layout_record
from puzzles.formats.document import Document
from puzzles.formats.results import Credit, Fault, Found, attempt
from puzzles.formats.streams import Line
from solver.core.limits import Refusal
from solver.minesweeper.puzzle import Minefield

recognises = positions.recognises


def read(document: Document) -> Iterator[Found | Fault]:
    for lines in positions.stretches(document):
        yield attempt(document.name, lines[0].number, _puzzle, lines)


def _puzzle(lines: Sequence[Line], place: str) -> Found:
    size, mines, cells = positions.contents(lines)
    # A flag stands on a mine unless the marks make up the total without it.
    for marks in ("?m*", "?m*f") if set(cells) & set("?m*") else ():
        layout = layout_of(cell in marks for cell in cells)
        field = Minefield(size, layout, (0, 0))
        shown = zip(cells, field.numbers, strict=True)
        if field.mines == mines and all(cell == true for cell, true in shown if cell.isdigit()):
            return Found(layout_record(size, layout), Credit(), place)
    raise Refusal("this is a Minesweeper position, which can be analysed but has no mine layout")
