"""A grid of characters, one row a line: a mine layout or a nonogram's picture."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import mode

from puzzles.formats.cells import (
    cells_of,
    joined_rows,
    layout_of,
    layout_record,
    nonogram_of,
    picture_of,
)
from puzzles.formats.document import Document, is_heading, sections, written
from puzzles.formats.results import BadLine, Credit, Fault, Found, attempt
from puzzles.formats.streams import Line, encoded
from solver.core.certification import Record
from solver.core.grid import Size, cell_name
from solver.core.limits import Refusal
from solver.core.records import size_of
from solver.minesweeper.puzzle import Minefield
from solver.nonogram.puzzle import EMPTY

_MINES = "*x"
_LAYOUT_SYMBOLS = _MINES + ".012345678"
_WITHOUT_SYMBOLS = str.maketrans("", "", _LAYOUT_SYMBOLS + "X#")


_CHOOSE = "choose the game, in a command with --game"
_ASSUMED = f"a grid of X and dots was taken for Minesweeper: if it is a picture, {_CHOOSE} nonogram"


def _is_row(line: Line) -> bool:
    """Whether most of a line is cells, as in a row with a slip or two."""
    cells = cells_of(line)
    return 2 * len(cells.translate(_WITHOUT_SYMBOLS)) < len(cells)


def recognises(document: Document) -> bool:
    return any(map(_is_row, written(document.body)[:2]))


def read(document: Document) -> Iterator[Found | Fault]:
    for section in sections(document.lines):
        for blocks in _grids(section):
            yield attempt(document.name, blocks[0][0].number, _puzzle, blocks, document.game)


def _grids(lines: Sequence[Line]) -> list[list[list[Line]]]:
    """Each grid as its blocks: the runs of rows between blank lines. A title starts a new grid."""
    grids: list[list[list[Line]]] = [[]]
    for has_text, run in groupby(lines, key=lambda line: bool(line.text)):
        if not has_text:
            continue
        block = list(run)
        width = len(cells_of(block[-1]))
        rows = (index for index, line in enumerate(block) if not _is_title(line, width))
        if titles := next(rows, len(block)):
            grids.append([])
        if block[titles:]:
            grids[-1].append(block[titles:])
    return [blocks for blocks in grids if blocks]


def _is_title(line: Line, width: int) -> bool:
    """Whether a line above a grid is its title.

    A line as wide as the grid, with any cells in it, is a row that needs mending.
    """
    if len(cells_of(line)) == width and (_is_row(line) or set(line.text) & set("*.")):
        return False
    return is_heading(line.text) or bool(re.fullmatch(f"{width} ?[xX×] ?[0-9]+", line.text))


def _puzzle(blocks: Sequence[Sequence[Line]], game: str | None, place: str) -> Found:
    tall = [block for block in blocks if len(block) > 1]
    if len(tall) > 1:
        cause = "the blank line above may end a grid or not: remove it, or write ==== between grids"
        raise BadLine(tall[1][0].number, cause)
    rows = [line for block in blocks for line in block]
    size = Size.checked(mode(len(cells_of(line)) for line in rows), len(rows))
    symbols = set("".join(map(cells_of, rows)).lower())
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
    return encoded(*record["rows"])


def write_picture(record: Record, solution: str, credit: Credit) -> bytes:
    return encoded(*size_of(record).rows(solution.replace(EMPTY, ".")))
