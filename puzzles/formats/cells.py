"""From the cells of a grid to a record, and back."""

import re
from collections.abc import Iterable, Sequence

from puzzles.formats.results import BadLine
from puzzles.formats.streams import Line
from solver.core.certification import Record
from solver.core.grid import Cell, Size, cell_name
from solver.core.limits import Refusal
from solver.minesweeper.puzzle import MINE, SAFE, Minefield
from solver.nonogram.puzzle import FILLED, OPEN, Nonogram

_BETWEEN_CELLS = re.compile(r"[\s,;]+")


def cells_of(line: Line) -> str:
    """A row's symbols, without any spaces or commas between them."""
    return _BETWEEN_CELLS.sub("", line.text)


def joined_rows(rows: Sequence[Line], width: int, symbols: str, advice: str) -> str:
    """The cells of a grid in reading order and lower case, once every row is found sound."""
    for row, line in enumerate(rows):
        cells = cells_of(line)
        if rest := cells.lstrip(symbols + symbols.upper()):
            cell = cell_name(row, len(cells) - len(rest))
            raise BadLine(line.number, f"{cell} is {rest[0]!r}: write {advice}")
        if len(cells) != width:
            raise BadLine(line.number, f"the row has {len(cells)} cells, and should have {width}")
    return "".join(map(cells_of, rows)).lower()


def layout_of(mines: Iterable[bool]) -> str:
    return "".join(MINE if mine else SAFE for mine in mines)


def layout_of_bits(size: Size, bits: str) -> str:
    if "1" in bits[size.area :]:
        raise Refusal(f"there is a mine past the last cell of the {size} board")
    return layout_of(bit == "1" for bit in bits[: size.area])


def layout_record(size: Size, layout: str, start: Cell | None = None) -> Record:
    if SAFE not in layout:
        raise Refusal("every cell is a mine, so there is nowhere to start")
    record = Minefield(size, layout, start or (0, 0)).record()
    if start is None:
        del record["start"]
        return record
    return Minefield.from_record(record).record()


def layout_in(record: Record) -> str:
    return "".join(record["rows"])


def picture_of(filled: Iterable[bool]) -> str:
    return "".join(FILLED if cell else OPEN for cell in filled)


def nonogram_of(size: Size, filled: Iterable[bool]) -> Nonogram:
    return Nonogram.from_picture(size, picture_of(filled))
