"""A grid of characters, one row a line: a mine layout or a nonogram's picture."""

import re
from collections.abc import Iterator, Sequence
from statistics import mode

from puzzles.formats.cells import joined_rows, layout_of, layout_record, nonogram_of, picture_of
from puzzles.formats.document import Document, written
from puzzles.formats.results import BadLine, Credit, Fault, Found, attempt, quoted
from puzzles.formats.rows import grids_in, is_row, rows_of, without_size
from puzzles.formats.streams import Line, encoded
from solver.core.certification import Record
from solver.core.grid import Size, cell_name
from solver.core.limits import Refusal
from solver.core.records import size_of
from solver.minesweeper.puzzle import Minefield
from solver.nonogram.puzzle import EMPTY

GRID_GAMES = ("minesweeper", "nonogram")
"""The games as which a grid can be read."""
_MINES = "*x"
_LAYOUT_SYMBOLS = _MINES + ".012345678"
_CHOOSE = "choose the game, in a command with --game"
_ASSUMED = f"a grid of x and dots was taken for Minesweeper: if it is a picture, {_CHOOSE} nonogram"
EITHER_GAME = f"a grid of X and dots could be a mine layout or a picture: {_CHOOSE}"


def recognises(document: Document) -> bool:
    return any(is_row(line.text) for line in written(document.body)[:2])


def read(document: Document) -> Iterator[Found | Fault]:
    for lines in grids_in(document):
        yield attempt(document.name, lines[0].number, _puzzle, lines, document)


def _puzzle(lines: list[Line], document: Document, place: str) -> Found:
    lines, header = without_size(lines)
    rows, game = rows_of(lines, document), document.game
    size = Size.checked(mode(len(row.text) for row in rows), len(rows))
    if header and sorted(map(int, re.findall("[0-9]+", header.text))) != sorted(size):
        raise BadLine(header.number, f"the size is {quoted(header.text)}, but the grid is {size}")
    symbols = set("".join(row.text for row in rows))
    filled = next((sign for sign in "#x*" if sign in symbols), "#" if "." in symbols else "1")
    empty = "0" if filled == "1" else "."
    if game is None and symbols in ({"."}, {"0"}):
        raise Refusal(f"the grid is blank, so it could be a mine layout or a picture: {_CHOOSE}")
    is_layout = "#" not in symbols and bool(symbols & set(_MINES + "."))
    if game == "nonogram" or (game is None and not is_layout):
        marked = _marked(rows, size, empty, filled, "filled")
        return Found(
            nonogram_of(size, marked).record(), Credit(), place, drawing=picture_of(marked)
        )
    if not is_layout:
        marked = _marked(rows, size, empty, filled, "mine")
        return Found(layout_record(size, layout_of(marked)), Credit(), place)
    could_be_a_picture = game is None and symbols <= {"x", "."}
    # A layout's format writes a mine as a small x. People draw pictures with the capital.
    if could_be_a_picture and any("X" in line.text for line in lines):
        raise Refusal(EITHER_GAME)
    return Found(_layout(rows, size), Credit(), place, _ASSUMED if could_be_a_picture else "")


def _marked(rows: Sequence[Line], size: Size, empty: str, filled: str, name: str) -> list[bool]:
    advice = f'"{filled}" ({name}) or "{empty}" (empty)'
    cells = joined_rows(rows, size.width, empty + filled, advice)
    return [cell == filled for cell in cells]


def _layout(rows: Sequence[Line], size: Size) -> Record:
    cells = joined_rows(rows, size.width, _LAYOUT_SYMBOLS, '"*" or "x" (mine), "." or a digit')
    layout = layout_of(cell in _MINES for cell in cells)
    numbers = Minefield(size, layout, (0, 0)).numbers
    for index, (cell, number) in enumerate(zip(cells, numbers, strict=True)):
        if cell.isdigit() and cell != number:
            row, column = divmod(index, size.width)
            cause = f"{cell_name(row, column)} shows {cell}, but the mines around it make {number}"
            raise BadLine(rows[row].number, cause)
    return layout_record(size, layout)


def write_layout(record: Record, solution: str, credit: Credit) -> bytes:
    return encoded(*record["rows"], *credit.comments())


def write_picture(record: Record, solution: str, credit: Credit) -> bytes:
    return encoded(*size_of(record).rows(solution.replace(EMPTY, ".")), *credit.comments())
