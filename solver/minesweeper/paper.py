"""Choosing the numbers with which a board can be solved on paper, with nothing more revealed.

Numbers are added to the opening until steps settle the board, and then each is taken away again
if the steps get by without it. A step reads only shown numbers, so a solve is a proof.

A step takes one number from the sum of up to two others near it. Where the result is as large or as
small as the open cells allow, they are settled. That is every step of one or two numbers, and the
common ones of three.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.core.paper import Printed
from solver.core.play import View
from solver.core.profile import Grade
from solver.minesweeper import rules
from solver.minesweeper.engine.bits import count_bits, lowest_bit
from solver.minesweeper.puzzle import MINE, Minefield
from solver.minesweeper.sketch import sketch
from solver.runtime.kernels import INNER, OUTER, kernel

Cells = NDArray[Any]
Indexes = NDArray[np.int64]

CELL = np.dtype(
    [
        ("number", np.int16),  # Or NO_NUMBER. A step reads it only where it is shown.
        ("shown", np.int16),
        ("fate", np.int16),
        ("found", np.int16),  # How many of its neighbours are proved mines.
        ("open", np.int32),  # Its unsettled neighbours, as a 3x3 square in rows of ROW bits.
        ("tried", np.int32),  # The largest step that it is known not to offer.
    ]
)
NO_NUMBER = -1
OPEN, SAFE, MINED, OUTSIDE = range(4)
ROW = 8
BORDER = 3
"""The cells around the board: as far as a settled cell can matter to a step."""
LARGEST_STEP = 3
CELLS_A_NODE = 32
SCRAMBLE = 2654435761
MOST_ORDERS = 16
"""One number more can make a board easy, and so others are tried."""


def printed(puzzle: Minefield, grade: Grade, budget: int) -> Printed:
    """The board with few enough numbers to need steps of its grade, up to hard, where it can.

    The budget ends the search for numbers to spare. The proof does not depend on it.
    """
    view, depth = paper_view(puzzle, min(grade + 1, LARGEST_STEP), budget)
    drawn = sketch(puzzle, view)
    start = rules.start(puzzle)
    # A lone blank cell is easy to miss, and so a zero outside the opening is written.
    zeros = [at for at, sign in enumerate(view) if sign == "0" != start[at]]
    if zeros:
        width = puzzle.size.width
        drawn.labels["number-0"] = [(at % width, at // width, "0") for at in zeros]
    note = f"{puzzle.mines} mine{'s' * (puzzle.mines != 1)}"
    return Printed(drawn, Grade(depth - 1), view != start, note)


def paper_view(puzzle: Minefield, depth: int, budget: int) -> tuple[View, int]:
    """A view that steps of at most `depth` numbers solve as it stands, and the least that do.

    Only a mine that touches no safe cell is left for the counter to find.
    """
    grid = np.zeros((puzzle.size.height + 2 * BORDER, puzzle.size.width + 2 * BORDER), CELL)
    grid["number"], grid["fate"] = NO_NUMBER, OUTSIDE
    board = grid[BORDER:-BORDER, BORDER:-BORDER]
    board["number"].flat[:] = [NO_NUMBER if sign == MINE else int(sign) for sign in puzzle.numbers]
    board["shown"].flat[:] = [sign != rules.COVERED for sign in rules.start(puzzle)]
    board["fate"] = OPEN
    cells, stride = grid.ravel(), grid.shape[1]
    spare = np.flatnonzero((cells["number"] != NO_NUMBER) & (cells["shown"] == 0))

    views: dict[int, View] = {}
    for turn in range(1, MOST_ORDERS + 1):
        cells["shown"][spare] = 0
        order = spare[np.argsort(spare * turn * SCRAMBLE % 2**32)]
        budget -= _choose(cells, stride, order, depth, budget)
        # The proof: a solve from nothing but the numbers that will be printed.
        least = min(size for size in range(1, depth + 1) if _solves(cells, stride, size))
        shown = zip(puzzle.numbers, board["shown"].flat, strict=True)
        views.setdefault(least, "".join(sign if on else rules.COVERED for sign, on in shown))
        if least == depth or budget <= 0:
            break
    return views[max(views)], max(views)


@kernel(**OUTER)
def _choose(cells: Cells, stride: int, spare: Indexes, depth: int, budget: int) -> int:
    """Show some of the spare numbers, and return the work.

    After the first loop, those that are shown always solve the board.
    """
    _begin(cells, stride)
    work = _deduce(cells, stride, depth)
    for at in spare:
        if cells[at].open or cells[at].fate == OPEN:
            cells[at].shown = 1
            _settle(cells, stride, at, SAFE)
            work += _deduce(cells, stride, depth)
    for at in spare:
        if cells[at].shown and work < budget:
            cells[at].shown = 0
            _begin(cells, stride)
            work += len(cells) // 4 + _deduce(cells, stride, depth)
            cells[at].shown = not _is_settled(cells)
    return work


@kernel(**OUTER)
def _solves(cells: Cells, stride: int, depth: int) -> bool:
    _begin(cells, stride)
    _deduce(cells, stride, depth)
    return _is_settled(cells)


@kernel(**INNER)
def _is_settled(cells: Cells) -> bool:
    """Whether every safe cell is proved so, and every cell beside one is settled."""
    for at in range(len(cells)):
        if cells[at].number != NO_NUMBER and (cells[at].fate != SAFE or cells[at].open):
            return False
    return True


@kernel(**INNER)
def _begin(cells: Cells, stride: int) -> None:
    """Forget all but the shown numbers."""
    for at in range(len(cells)):
        cell = cells[at]
        cell.found = cell.open = cell.tried = 0
        if cell.fate != OUTSIDE:
            cell.fate = SAFE if cell.shown else OPEN
    for at in range(len(cells)):
        if cells[at].fate == OPEN:
            for down in range(3):
                for right in range(3):
                    cells[at - (down - 1) * stride - (right - 1)].open |= 1 << down * ROW + right


@kernel(**INNER)
def _settle(cells: Cells, stride: int, at: int, fate: int) -> None:
    """Settle a cell, if it is open, and have the numbers near it looked at again."""
    is_new = cells[at].fate == OPEN
    cells[at].fate = fate
    for down in range(-BORDER, BORDER + 1):
        for right in range(-BORDER, BORDER + 1):
            near = cells[at - down * stride - right]
            near.tried = min(near.tried, 1)
            if abs(down) <= 1 and abs(right) <= 1:
                near.tried = 0
                near.open &= ~(1 << (down + 1) * ROW + right + 1)
                near.found += is_new and fate == MINED


@kernel(**INNER)
def _deduce(cells: Cells, stride: int, depth: int) -> int:
    """Take steps, the smallest first, until none is on offer. Returns the work, in nodes."""
    size, work = 1, 0
    while size <= depth:
        moved = False
        work += len(cells) // CELLS_A_NODE
        for at in range(len(cells)):
            if cells[at].tried == size - 1 and cells[at].shown and cells[at].open:
                cells[at].tried = size
                moved |= _step(cells, stride, at, size)
                work += size * size
        size = 1 if moved else size + 1
    return work


@kernel(**INNER)
def _step(cells: Cells, stride: int, at: int, size: int) -> bool:
    """Take one step of a size that subtracts this number, if there is one.

    Sets of cells are bits of the 7x7 square around it, in rows of ROW.
    """
    own, need = _open_of(cells, stride, at, 2 * ROW + 2), _need_of(cells, stride, at, 2 * ROW + 2)
    if size == 1:
        return _take(cells, stride, at, own, 0, 0, -need)
    others = 0
    for down in range(5):
        for right in range(5):
            if _open_of(cells, stride, at, down * ROW + right) & own:
                others |= 1 << down * ROW + right
    others &= ~(1 << 2 * ROW + 2)
    while others:
        place = lowest_bit(others)
        others &= others - 1
        first, total = _open_of(cells, stride, at, place), _need_of(cells, stride, at, place) - need
        if size == 2 and _take(cells, stride, at, own, first, 0, total):
            return True
        rest = others if size == LARGEST_STEP else 0
        while rest:
            place = lowest_bit(rest)
            rest &= rest - 1
            second, more = _open_of(cells, stride, at, place), _need_of(cells, stride, at, place)
            if _take(cells, stride, at, own, first, second, total + more):
                return True
    return False


@kernel(**INNER)
def _open_of(cells: Cells, stride: int, at: int, place: int) -> int:
    """The open cells of the number at a place of the 5x5 square around a cell, if it is shown."""
    cell = cells[at + (place // ROW - 2) * stride + place % ROW - 2]
    return int(cell.open) << place if cell.shown else 0


@kernel(**INNER)
def _need_of(cells: Cells, stride: int, at: int, place: int) -> int:
    cell = cells[at + (place // ROW - 2) * stride + place % ROW - 2]
    return int(cell.number - cell.found)


@kernel(**INNER)
def _take(cells: Cells, stride: int, at: int, own: int, one: int, two: int, total: int) -> bool:
    """Settle what follows from the mines of `one` and `two`, less those of `own`, being a total."""
    added, taken = (one | two) & ~own | one & two, own & ~(one | two)
    if total == count_bits(one) + count_bits(two) - count_bits((one | two) & own):
        mines = added
    elif total == -count_bits(taken):
        mines = taken
    else:
        return False
    rest = added | taken
    while rest:
        bit = lowest_bit(rest)
        rest &= rest - 1
        cell = at + (bit // ROW - BORDER) * stride + bit % ROW - BORDER
        _settle(cells, stride, cell, MINED if mines >> bit & 1 else SAFE)
    return added | taken != 0
