"""A nonogram as kernels see it, with marks that can be taken back, and line steps over it.

Lines are numbered rows first, then columns. A cell is a position in a line, and its value is
0 for empty or 1 for filled.
"""

from collections.abc import Iterable
from functools import reduce
from itertools import pairwise
from operator import iconcat
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from solver.core.grid import Size
from solver.core.limits import OutOfBudget
from solver.core.play import View
from solver.nonogram.engine.bits import Bits, Integers, load, lowest, pairs, wide
from solver.nonogram.engine.lines import INLINE, possible
from solver.nonogram.puzzle import EMPTY, FILLED, OPEN, Nonogram
from solver.runtime.kernels import INNER, OUTER, jitable, kernel

UNKNOWN = 2
SIGNS = EMPTY + FILLED + OPEN
"""How a view shows each value."""

# The places in a board's tally.
MARKED, NODES_LEFT, BROKEN_LINE = range(3)

UNLIMITED = 1 << 60

Item = TypeVar("Item")

_TO_VALUES = bytes.maketrans(SIGNS.encode(), bytes(range(3)))
_TO_SIGNS = bytes.maketrans(bytes(range(3)), SIGNS.encode())


class AnyBoard(Protocol):
    """What a board has, whether it is black and white or in colour."""

    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def trail(self) -> Integers: ...
    @property
    def tally(self) -> Integers: ...


class Board(NamedTuple):
    width: int
    height: int
    blocks: Integers
    """Every clue, end to end."""
    bounds: Integers
    """Where each line's clue starts in `blocks`, and where the last one ends."""
    known: Integers
    """For each line, its empty cells and its filled cells."""
    trail: Integers
    """Line, position and value of each mark, oldest first. The line is the one that proved it."""
    tally: Integers
    scratch: Integers


@jitable
def blank_board(size: Size, budget: int, room: int = 0) -> Board:
    """A board whose clues are all empty, with room for any picture's, or for `room` blocks."""
    width, height = size
    lines, area = width + height, width * height
    blocks, bounds = np.empty(max(room, area + lines), np.int64), np.zeros(lines + 1, np.int64)
    trail, tally = np.empty((2 * area, 3), np.int64), np.zeros(3, np.int64)
    tally[NODES_LEFT] = budget
    return Board(width, height, blocks, bounds, pairs(lines), trail, tally, pairs(max(room, lines)))


def flattened(tuples: Iterable[tuple[Item, ...]]) -> list[Item]:
    """Their items, end to end. This is several times as quick as `chain`."""
    return reduce(iconcat, tuples, [])


def packed_clues(puzzle: Nonogram) -> tuple[bytearray, bytearray]:
    """Each block, and how many each line has. Bytes are the quickest way into a kernel."""
    clues = puzzle.row_clues + puzzle.column_clues
    return bytearray(flattened(clues)), bytearray(map(len, clues))


def board_of(puzzle: Nonogram, budget: int) -> Board:
    blocks, counts = packed_clues(puzzle)
    board: Board = blank_board(puzzle.size, budget, len(blocks))
    read_clues(board, blocks, counts)
    return board


@kernel(**OUTER)
def read_clues(board: Board, blocks: bytearray, counts: bytearray) -> None:
    for index in range(len(blocks)):
        board.blocks[index] = blocks[index]
    for line in range(len(counts)):
        board.bounds[line + 1] = board.bounds[line] + counts[line]


def puzzle_on(board: Board) -> Nonogram:
    blocks = board.blocks[: board.bounds[-1]].tolist()
    clues = tuple(tuple(blocks[start:end]) for start, end in pairwise(board.bounds.tolist()))
    return Nonogram(clues[: board.height], clues[board.height :])


def values_of(view: View) -> Integers:
    return np.frombuffer(view.encode().translate(_TO_VALUES), np.uint8).astype(np.int64)


def view_of(values: Integers) -> View:
    return values.astype(np.uint8).tobytes().translate(_TO_SIGNS).decode()


def current_values(board: Board) -> Integers:
    values = np.empty(board.width * board.height, np.int64)
    read_marks(board, values)
    return values


def current_view(board: Board) -> View:
    return view_of(current_values(board))


def check_budget(board: AnyBoard) -> None:
    if board.tally[NODES_LEFT] < 0:
        raise OutOfBudget("the work budget ran out")


@kernel(**INNER)
def length_of(board: AnyBoard, line: int) -> int:
    return board.width if line < board.height else board.height


@kernel(**INNER)
def crossing(board: AnyBoard, line: int, position: int) -> tuple[int, int]:
    """The same cell, as a position in its other line."""
    if line < board.height:
        return board.height + position, line
    return position, line - board.height


@kernel(**INNER)
def index_of(board: AnyBoard, line: int, position: int) -> int:
    """A cell's place in reading order."""
    if line < board.height:
        return line * board.width + position
    return position * board.width + line - board.height


@kernel(**INNER)
def value_at(board: Board, line: int, position: int) -> int:
    word, bit = position >> 6, position & 63
    empty, filled = board.known[line, 0, word] >> bit & 1, board.known[line, 1, word] >> bit & 1
    return int(UNKNOWN - 2 * empty - filled)


@kernel(**INNER)
def open_cells(board: Board, line: int) -> Bits:
    cells: Bits = (wide(1) << length_of(board, line)) - 1
    cells &= ~(load(board.known, line, 0) | load(board.known, line, 1))
    return cells


@kernel(**INNER)
def is_complete(board: Board) -> bool:
    return bool(board.tally[MARKED] == board.width * board.height)


@kernel(**INLINE)
def _toggle(board: Board, line: int, position: int, value: int) -> None:
    other, offset = crossing(board, line, position)
    board.known[line, value, position >> 6] ^= 1 << (position & 63)
    board.known[other, value, offset >> 6] ^= 1 << (offset & 63)


@kernel(**INNER)
def write_mark(trail: Integers, entry: int, line: int, position: int, value: int) -> None:
    trail[entry, 0], trail[entry, 1], trail[entry, 2] = line, position, value


@kernel(**INNER)
def mark_at(board: AnyBoard, entry: int) -> tuple[int, int, int]:
    return board.trail[entry, 0], board.trail[entry, 1], board.trail[entry, 2]


@kernel(**INLINE)
def mark(board: Board, line: int, position: int, value: int) -> None:
    """Settle an open cell."""
    _toggle(board, line, position, value)
    write_mark(board.trail, board.tally[MARKED], line, position, value)
    board.tally[MARKED] += 1


@kernel(**OUTER)
def undo(board: Board, keep: int) -> None:
    """Take back all but the oldest `keep` marks."""
    for entry in range(keep, board.tally[MARKED]):
        line, position, value = mark_at(board, entry)
        _toggle(board, line, position, value)
    board.tally[MARKED] = keep


@kernel(**OUTER)
def read_marks(board: Board, values: Integers) -> None:
    for row in range(board.height):
        for column in range(board.width):
            values[row * board.width + column] = value_at(board, row, column)


@kernel(**OUTER)
def set_marks(board: Board, values: Integers) -> None:
    undo(board, 0)
    for index in range(len(values)):
        if values[index] != UNKNOWN:
            mark(board, index // board.width, index % board.width, values[index])


@kernel(**OUTER)
def set_clues(board: Board, picture: Integers) -> None:
    """Clear the board, and give it the clues of a picture."""
    undo(board, 0)
    count = 0
    for line in range(board.height + board.width):
        length, run = length_of(board, line), 0
        for position in range(length + 1):
            if position < length and picture[index_of(board, line, position)]:
                run += 1
            elif run:
                board.blocks[count] = run
                count, run = count + 1, 0
        board.bounds[line + 1] = count


@kernel(**INNER)
def options(board: Board, line: int, empty: Bits, filled: Bits) -> tuple[Bits, Bits]:
    """What may be empty and what may be filled in a line, paid for from the budget."""
    blocks = board.blocks[board.bounds[line] : board.bounds[line + 1]]
    board.tally[NODES_LEFT] -= 1 + len(blocks) // 3
    return possible(blocks, length_of(board, line), empty, filled, board.scratch)


@kernel(**INNER)
def _sweep(board: Board, first: int, lines: Bits, end: int) -> int:
    """Note what these lines prove on the trail from `end`. Returns the new end, or -1."""
    while lines:
        line = first + lowest(lines)
        lines &= lines - 1
        empty, filled = load(board.known, line, 0), load(board.known, line, 1)
        may_empty, may_fill = options(board, line, empty, filled)
        if not may_empty | may_fill:
            board.tally[BROKEN_LINE] = line
            return -1
        settled = (may_empty ^ may_fill) & ~(empty | filled)
        while settled:
            position = lowest(settled)
            settled &= settled - 1
            write_mark(board.trail, end, line, position, 1 if may_fill >> position & 1 else 0)
            end += 1
    return end


@kernel(**INNER)
def _propagate(board: Board, rows: Bits, columns: Bits, most_waves: int) -> int:
    """Take line steps in waves. Returns the wave that met a conflict, or 0.

    All lines of a wave see the same marks, so the count does not depend on how the grid is turned.
    """
    wave = 0
    while rows | columns and wave < most_waves:
        wave += 1
        start = board.tally[MARKED]
        end = _sweep(board, 0, rows, start)
        if end >= 0:
            end = _sweep(board, board.height, columns, end)
        if end < 0:
            return wave
        board.tally[NODES_LEFT] -= (end - start) // 4
        rows = columns = wide(0)
        for entry in range(start, end):
            line, position, value = mark_at(board, entry)
            present = value_at(board, line, position)
            if present == UNKNOWN:
                mark(board, line, position, value)
                if line < board.height:
                    columns |= wide(1) << position
                else:
                    rows |= wide(1) << position
            elif present != value:
                board.tally[BROKEN_LINE] = line
                return wave
    return 0


@kernel(**OUTER)
def take_line_steps(board: Board) -> bool:
    """Take every line step there is. Returns whether the clues can still be met."""
    rows, columns = (wide(1) << board.height) - 1, (wide(1) << board.width) - 1
    return not _propagate(board, rows, columns, UNLIMITED)


@kernel(**INNER)
def assume(board: Board, row: int, column: int, value: int, most_waves: int) -> int:
    """Mark a cell and follow it by line steps. Returns the wave that met a conflict, or 0."""
    mark(board, row, column, value)
    return _propagate(board, wide(1) << row, wide(1) << column, most_waves)
