"""A colour nonogram as kernels see it, and line steps over it.

Lines are numbered as in black and white. Here a mark takes one value from one cell. A line's
*layers* hold, for each value, the cells that may have it.
"""

from typing import Any, NamedTuple

import numpy as np

from solver.colour_nonogram import rules
from solver.colour_nonogram.puzzle import ColourNonogram
from solver.core.limits import MAX_SIDE
from solver.core.play import View
from solver.nonogram.engine.bits import Bits, Integers, as_wide_as, load, lowest, pairs, store, wide
from solver.nonogram.engine.board import (
    BROKEN_LINE,
    MARKED,
    NODES_LEFT,
    crossing,
    flattened,
    index_of,
    length_of,
    mark_at,
    write_mark,
)
from solver.nonogram.engine.lines import (
    APART,
    INLINE,
    LONGEST_IN_A_WORD,
    covered_from,
    starts_of_runs,
    walk_back,
    walk_on,
)
from solver.runtime.kernels import INNER, OUTER, jitable, kernel

# The columns of a block. Its gap is 1 where the next block has the same colour.
LENGTH, COLOUR, GAP = range(3)
# The spare layers, after those of the lines.
ALLOWED, TRIAL, ROW_ROOM, COLUMN_ROOM = range(-4, 0)
EVERY_LINE = -1


class Board(NamedTuple):
    width: int
    height: int
    blocks: Integers
    """Every clue, end to end."""
    bounds: Integers
    """Where each line's clue starts in `blocks`, and where the last one ends."""
    layers: Integers
    """Those of each line. A room's are the places where the crossing clue has each colour."""
    sets: Integers
    """The values that each cell may have, in reading order."""
    trail: Integers
    """Line, position and value of each mark, oldest first. The line is the one that proved it."""
    tally: Integers
    scratch: Integers


def packed_clues(puzzle: ColourNonogram) -> tuple[bytearray, bytearray]:
    """Each block's length and colour, and how many blocks each line has."""
    clues = puzzle.clues
    return bytearray(flattened(flattened(clues))), bytearray(map(len, clues))


@jitable
def blank_board(width: int, height: int, values: int, blocks: int, budget: int) -> Board:
    """One that `read_clues` must fill in."""
    tally = np.zeros(3, np.int64)
    tally[NODES_LEFT] = budget
    return Board(
        width,
        height,
        np.empty((blocks, 3), np.int64),
        np.zeros(width + height + 1, np.int64),
        np.zeros((width + height - ALLOWED, values, 2), np.int64),
        np.empty(width * height, np.int64),
        np.empty((2 * width * height * values, 3), np.int64),
        tally,
        pairs(MAX_SIDE),
    )


def board_of(puzzle: ColourNonogram, budget: int) -> Board:
    numbers, counts = packed_clues(puzzle)
    board: Board = blank_board(*puzzle.size, len(puzzle.colours) + 1, len(numbers) // 2, budget)
    read_clues(board, numbers, counts)
    return board


def sets_of(puzzle: ColourNonogram, view: View) -> Integers:
    everything = rules.all_values(puzzle)
    values = {sign: rules.values_at(sign, everything) for sign in set(view)}
    return np.array([values[sign] for sign in view], np.int64)


def view_of(puzzle: ColourNonogram, sets: Integers) -> View:
    everything, cells = rules.all_values(puzzle), sets.tolist()
    signs = {values: rules.sign_for(values, everything) for values in set(cells)}
    return "".join(map(signs.__getitem__, cells))


def open_values(board: Board) -> int:
    """How many marks are still to be made."""
    return int(len(board.sets) * (board.layers.shape[1] - 1) - board.tally.item(MARKED))


@kernel(inline="always")
def clue_at(board: Board, line: int) -> Integers:
    return board.blocks[board.bounds[line] : board.bounds[line + 1]]


@kernel(**INNER)
def layer(layers: Integers, value: int) -> Bits:
    cells: Bits = load(layers, 0, value)
    return cells


@kernel(**INNER)
def set_layer(layers: Integers, value: int, cells: Bits) -> None:
    store(layers, 0, value, cells)


@kernel(**INNER)
def unsettled(layers: Integers) -> Bits:
    """The cells that are in more than one layer."""
    once = wide(0)
    twice: Bits = wide(0)
    for value in range(len(layers)):
        twice |= once & layer(layers, value)
        once |= layer(layers, value)
    return twice


@kernel(**INLINE)
def beyond(layers: Integers, others: Integers) -> Bits:
    """The cells that have some value in these layers, and not in the others."""
    cells: Bits = wide(0)
    for value in range(len(layers)):
        cells |= layer(layers, value) & ~layer(others, value)
    return cells


@kernel(**OUTER)
def read_clues(board: Board, numbers: bytearray, counts: bytearray) -> None:
    """Read the clues, and give every cell every value."""
    values = board.layers.shape[1]
    for index in range(len(board.sets)):
        board.sets[index] = (1 << values) - 1
    for line in range(board.width + board.height):
        for value in range(values):
            set_layer(board.layers[line], value, (wide(1) << length_of(board, line)) - 1)
        room = board.layers[COLUMN_ROOM if line < board.height else ROW_ROOM]
        end = board.bounds[line + 1] = board.bounds[line] + counts[line]
        here = wide(1) << crossing(board, line, 0)[1]
        set_layer(room, 0, layer(room, 0) | here)
        for index in range(board.bounds[line], end):
            colour: Any = np.int64(numbers[2 * index + 1])
            board.blocks[index, LENGTH], board.blocks[index, COLOUR] = numbers[2 * index], colour
            board.blocks[index, GAP] = index + 1 < end and numbers[2 * index + 3] == colour
            set_layer(room, colour, layer(room, colour) | here)


@kernel(**APART)
def _place(
    blocks: Integers, cells: Bits, layers: Integers, allowed: Integers, scratch: Integers
) -> bool:
    """As `place`, compiled once for words and once for `Bits`.

    The passes are those of black and white, but a block takes a blank after it only if it has a
    gap.
    """
    passable, blank = as_wide_as(cells, layer(layers, 0)), cells & 0
    reached = walk_on(blank | 1, passable)
    for index in range(len(blocks)):
        length, colour, gap = blocks[index, LENGTH], blocks[index, COLOUR], blocks[index, GAP]
        if length > LONGEST_IN_A_WORD and not cells >> LONGEST_IN_A_WORD:
            return False
        starts = reached & starts_of_runs(as_wide_as(cells, layer(layers, colour)), length)
        starts &= passable >> length if gap else cells
        store(scratch, index, 0, reached)
        store(scratch, index, 1, starts)
        reached = walk_on(starts << length + gap, passable)

    ahead = reached & cells + 1
    if not ahead:
        return False
    for value in range(len(allowed)):
        store(allowed, 0, value, 0)
    for index in range(len(blocks) - 1, -1, -1):
        length, colour, gap = blocks[index, LENGTH], blocks[index, COLOUR], blocks[index, GAP]
        ahead = walk_back(ahead, reached & passable)
        starts = as_wide_as(cells, load(scratch, index, 1)) & (ahead >> length + gap)
        store(scratch, index, 1, starts)
        blank |= (ahead >> 1) & reached & passable | (starts << length if gap else cells & 0)
        set_layer(allowed, colour, layer(allowed, colour) | covered_from(starts, length))
        ahead, reached = starts, as_wide_as(cells, load(scratch, index, 0))
    store(allowed, 0, 0, blank | walk_back(ahead, reached & passable) >> 1)
    return True


@kernel(**INLINE)
def place_noting(
    board: Board, line: int, layers: Integers, allowed: Integers, starts: Integers
) -> bool:
    """As `place`, but it costs no nodes, and leaves the blocks' starts in a table of one's own."""
    blocks, length = clue_at(board, line), length_of(board, line)
    if length > LONGEST_IN_A_WORD:
        return _place(blocks, (wide(1) << length) - 1, layers, allowed, starts)
    return _place(blocks, (1 << length) - 1, layers, allowed, starts)


@kernel(**INLINE)
def pay_for_placing(board: Board, line: int) -> None:
    board.tally[NODES_LEFT] -= 1 + (board.bounds[line + 1] - board.bounds[line] >> 1)


@kernel(**OUTER, forceinline=True)
def place(board: Board, line: int, layers: Integers, allowed: Integers) -> bool:
    """Whether a clue has a placement in these layers. `allowed` gets what some placement gives.

    Where each block can start is left in side 1 of `scratch`.
    """
    pay_for_placing(board, line)
    return place_noting(board, line, layers, allowed, board.scratch)


@kernel(**INLINE)
def _toggle(board: Board, line: int, position: int, value: int) -> None:
    other, offset = crossing(board, line, position)
    board.layers[line, value, position >> 6] ^= 1 << (position & 63)
    board.layers[other, value, offset >> 6] ^= 1 << (offset & 63)


@kernel(**OUTER, forceinline=True)
def keep_only(board: Board, line: int, position: int, values: int) -> None:
    """Take from a cell every value that is not in a set."""
    index, marked = index_of(board, line, position), board.tally[MARKED]
    others = board.sets[index] & ~values
    board.sets[index] &= values
    while others:
        value, others = lowest(others), others & others - 1
        _toggle(board, line, position, value)
        write_mark(board.trail, marked, line, position, value)
        marked += 1
    board.tally[MARKED] = marked


@kernel(**OUTER)
def undo(board: Board, keep: int) -> None:
    """Take back all but the oldest `keep` marks."""
    for entry in range(keep, board.tally[MARKED]):
        line, position, value = mark_at(board, entry)
        _toggle(board, line, position, value)
        board.sets[index_of(board, line, position)] |= 1 << value
    board.tally[MARKED] = keep


@kernel(**OUTER)
def set_marks(board: Board, sets: Integers) -> None:
    undo(board, 0)
    for index in range(len(sets)):
        keep_only(board, index // board.width, index % board.width, sets[index])


@kernel(**OUTER)
def propagate(board: Board, cell: int, most_waves: int) -> int:
    """Take line steps in waves, from a cell's lines or EVERY_LINE.

    Returns the wave that met a conflict, or 0. All lines of a wave see the same marks, so the
    count does not depend on how the grid is turned.
    """
    rows, columns = (wide(1) << board.height) - 1, (wide(1) << board.width) - 1
    if cell != EVERY_LINE:
        rows, columns = wide(1) << cell // board.width, wide(1) << cell % board.width
    wave, allowed = 0, board.layers[ALLOWED]
    while rows | columns and wave < most_waves:
        wave += 1
        start = end = board.tally[MARKED]
        while rows | columns:
            if rows:
                line, rows = lowest(rows), rows & rows - 1
            else:
                line, columns = board.height + lowest(columns), columns & columns - 1
            if not place(board, line, board.layers[line], allowed):
                board.tally[BROKEN_LINE] = line
                return wave
            for value in range(len(allowed)):
                lost = layer(board.layers[line], value) & ~layer(allowed, value)
                while lost:
                    write_mark(board.trail, end, line, lowest(lost), value)
                    lost, end = lost & lost - 1, end + 1
        board.tally[NODES_LEFT] -= (end - start) // 4
        for entry in range(start, end):
            line, position, value = mark_at(board, entry)
            keep_only(board, line, position, ~(1 << value))
            if line < board.height:
                columns |= wide(1) << position
            else:
                rows |= wide(1) << position
    return 0
