"""The Minesweeper Board Format: width, height, a count of mines, and each mine's x and y."""

import struct
from collections.abc import Iterator

from puzzles.formats.cells import layout_in, layout_of, layout_record
from puzzles.formats.document import Document
from puzzles.formats.results import Credit, Fault, Found, attempt
from solver.core.certification import Record
from solver.core.grid import Size, cell_name
from solver.core.limits import Refusal
from solver.core.records import size_of
from solver.minesweeper.puzzle import MINE

_HEADER = struct.Struct(">BBH")
_MINE = struct.Struct("BB")


def _length(mines: int) -> int:
    return _HEADER.size + _MINE.size * mines


def is_whole(data: bytes) -> bool:
    """Whether the data is as long as its header says. The format has no other signature."""
    if len(data) < _HEADER.size:
        return False
    width, height, mines = _HEADER.unpack_from(data)
    return bool(width and height) and len(data) == _length(mines)


def recognises(document: Document) -> bool:
    """Whether a file is an MBF board.

    A damaged file counts too, if its header is sound and all its bytes could be coordinates.
    """
    data = document.data
    if len(data) < _HEADER.size:
        return False
    width, height, mines = _HEADER.unpack_from(data)
    is_plausible = 0 < mines < width * height and max(data[4:], default=0) < max(width, height)
    return is_whole(data) or is_plausible


def read(document: Document) -> Iterator[Found | Fault]:
    yield attempt(document.name, None, puzzle_of, document.data)


def puzzle_of(data: bytes, place: str) -> Found:
    width, height, count = _HEADER.unpack_from(data)
    size = Size.checked(width, height)
    if not is_whole(data):
        length = _length(count)
        raise Refusal(f"an MBF board with {count} mines takes {length} bytes, not {len(data)}")
    mines: set[int] = set()
    for number, (x, y) in enumerate(_MINE.iter_unpack(data[_HEADER.size :]), 1):
        if not size.holds(y, x):
            raise Refusal(f"mine {number}, at x={x} and y={y}, is outside the {size} board")
        if y * width + x in mines:
            raise Refusal(f"mine {number} is the second on {cell_name(y, x)}")
        mines.add(y * width + x)
    layout = layout_of(index in mines for index in range(size.area))
    return Found(layout_record(size, layout), Credit(), place)


def write(record: Record, solution: str, credit: Credit) -> bytes:
    size = size_of(record)
    cells = enumerate(layout_in(record))
    mines = [divmod(index, size.width) for index, cell in cells if cell == MINE]
    return _HEADER.pack(*size, len(mines)) + b"".join(_MINE.pack(x, y) for y, x in mines)
