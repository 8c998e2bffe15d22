"""The engine's working memory.

The board is one numpy record, so that a kernel takes a single pointer and allocates nothing.

cell      An index into a grid with a fixed STRIDE and a margin, so neighbours need no bounds check.
clue      A shown number. It is on the frontier while it touches a covered cell.
cover     A cell's covered neighbours, as a 3x3 patch of bits with eight bits to a row.
need      A clue's number, less the proved mines around it.
sighting  A step on offer, noted as a key: see `sightings.py`.
trail     Every proved cell, in order. The first `settled` of the `claimed` ones have taken effect.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.core.grid import Cell, Size
from solver.core.limits import MAX_SIDE
from solver.minesweeper.puzzle import MINE, Minefield
from solver.minesweeper.techniques import BITS
from solver.runtime.kernels import INNER, OUTER, kernel

Board = Any
"""A record of the dtype BOARD. Kernels read `board.field`, and Python `board["field"]`."""

MARGIN = 2
STRIDE = MAX_SIDE + 2 * MARGIN
CELLS = STRIDE * STRIDE
ORIGIN = MARGIN * STRIDE + MARGIN

# Opposite neighbours are at opposite ends of both tuples.
AROUND = (-STRIDE - 1, -STRIDE, -STRIDE + 1, -1, 1, STRIDE - 1, STRIDE, STRIDE + 1)
PATCH_BITS = (1 << 0, 1 << 1, 1 << 2, 1 << 8, 1 << 10, 1 << 16, 1 << 17, 1 << 18)

# A cell's state. The first three are covered; SAFE and MINED are claims of the present round.
UNKNOWN, SAFE, MINED, SHOWN, MARKED = range(5)
NEVER = np.iinfo(np.int32).max
UNLIMITED = 1 << 62

DEEP = 4
"""The size from which steps are all evil, and are told apart only up to EXACT_DEPTH_CELLS."""

EXACT_DEPTH_CELLS = 25
"""On a grid of up to so many cells a profile's effort is its exact depth, and on others its rounds.
Stored profiles mean this, so it never changes."""

# The engine knows a technique by its bit. It ranks them by the order in which `offer` tries them.
COUNTING = BITS["counting"]
ONE_ONE = BITS["one-one"]
SUBTRACTION = BITS["subtraction"]
CHAIN = BITS["chain"]
MINE_COUNT = BITS["mine-count"]
TECHNIQUE_COUNT = max(BITS.values()) + 1

# A log entry is value * ROLES + role. A step is its SAFE and MINED cells, each CLUE, and an END
# that holds its round and its technique.
END, CLUE, ROLES = 0, 3, 4
LOG_LENGTH = 1 << 19

MAX_SIGHTINGS = 1 << 19
MAX_KEPT = 1 << 14
KEPT = np.dtype([("first_sighting", "i8"), ("difficulty", "i8")], align=True)

TRIPLES = 1 << 12

SLOTS = 21
MAX_NODES = 1 << 18
LAYER = np.dtype(
    [
        ("cell", "i8"),
        ("opens", "i8"),  # By slot, the needs of the clues that begin at this cell.
        ("ones", "i8"),  # By slot, a 1 for each clue that touches it.
        ("room", "i8"),  # By slot, the cells that each clue has left after it.
        ("first", "i8"),  # The first of the nodes that stand before it.
    ],
    align=True,
)
NODE = np.dtype(
    [
        ("needs", "i8"),
        ("totals", "i8"),  # The totals of mines with which it is reached.
        ("wanted", "i8"),  # The totals from which it leads on to a whole arrangement.
        ("fewest", "i4"),
        ("most", "i4"),
        ("if_safe", "i4"),
        ("if_mined", "i4"),
    ],
    align=True,
)

BOARD = np.dtype(
    [
        # The task.
        ("width", "i8"),
        ("height", "i8"),
        ("mines", "i8"),
        ("reach", "i8"),  # The largest step allowed. DEEP allows any.
        ("counter", "i8"),  # Whether steps may use the counter.
        ("budget", "i8"),
        ("work", "i8"),
        ("swamped", "i8"),  # Whether a sweep was too large to finish.
        # The layout. Deduction never reads it.
        ("mined", "i1", CELLS),
        ("number", "i1", CELLS),
        # The generator's state.
        ("random", "u8"),
        ("deck", "i8", CELLS),  # Every cell of the grid, in some order.
        ("zeros", "i8", CELLS),
        ("opening", "i8"),
        # What the player knows.
        ("state", "i1", CELLS),
        ("need", "i1", CELLS),
        ("cover", "i4", CELLS),
        ("blank_state", "i1", CELLS),
        ("blank_cover", "i4", CELLS),
        ("covered", "i8"),
        ("mines_left", "i8"),
        ("trail", "i8", CELLS),
        ("claimed", "i8"),
        ("settled", "i8"),
        ("frontier", "i8", CELLS),
        ("frontier_size", "i8"),
        # What changed when, so that no scan looks twice at the same clues.
        ("round", "i8"),
        ("changed", "i4", CELLS),  # NEVER, for a cell that is not a clue.
        ("touched", "i8", CELLS),
        ("touched_size", "i8"),
        ("scanned", "i8", TECHNIQUE_COUNT),  # By technique.
        # What the solve has taken.
        ("depth", "i8"),
        ("techniques", "i8"),
        ("symmetry", "i8"),
        ("numbers_failed", "i8"),  # Whether the numbers alone were seen to be stuck.
        ("strain", "i8"),
        ("offers", "i8"),  # How many steps this round has found.
        ("offered", "i8"),  # The technique of the last of them.
        ("counted", "i8"),  # Bit 0 once counting has found a safe cell, and bit 1 a mine.
        ("sighted", "i8"),
        # The solves that have been kept, whose sightings come before those of the present one.
        ("kept_count", "i8"),
        ("kept_sightings", "i8"),
        # The step in hand, and the log of those before it.
        ("chosen", "i8", CELLS),
        ("chosen_size", "i8"),
        ("partners", "i8", 25),
        ("patches", "i8", 25),
        ("triples", "i8", TRIPLES),  # Keys of three clues, over a bit for whether they are a step.
        ("logging", "i8"),
        ("spare_room", "i8"),  # Steps that add nothing are logged only up to this length.
        ("step_start", "i8"),
        ("step_claimed", "i8"),
        ("log_size", "i8"),
        # The sweep.
        ("unswept", "i4", CELLS),
        ("slot", "i1", CELLS),
        ("fate", "i1", CELLS),
        ("outside_fate", "i8"),
        ("holders", "i8", SLOTS),
        ("layer_count", "i8"),
        # These are large, and are written before they are read, so they start uncleared.
        ("log", "i4", LOG_LENGTH),
        ("sightings", "i8", MAX_SIGHTINGS),
        ("nests", "i8", CELLS),
        ("kept", KEPT, MAX_KEPT),
        ("layers", LAYER, CELLS),
        ("nodes", NODE, MAX_NODES),
    ],
    align=True,
)


def new_board(size: Size, mines: int, budget: int) -> Board:
    memory = np.empty(1, BOARD)
    memory.view(np.uint8)[: BOARD.fields["log"][1]] = 0  # type: ignore[index]
    board: Board = memory[0]
    board["width"], board["height"] = size
    board["mines"], board["budget"] = mines, min(budget, UNLIMITED)
    board["reach"], board["counter"] = DEEP, True
    _outline(board)
    return board


def board_of(puzzle: Minefield, budget: int) -> Board:
    board = new_board(puzzle.size, puzzle.mines, budget)
    mined = np.frombuffer(puzzle.layout.encode(), np.uint8) == ord(MINE)
    grid_of(board, "mined")[:] = mined.reshape(puzzle.size.height, puzzle.size.width)
    count_numbers(board)
    return board


def grid_of(board: Board, field: str) -> NDArray[Any]:
    """A writable view of one of the board's grids, without its margin."""
    grid: NDArray[Any] = board[field].reshape(STRIDE, STRIDE)
    return grid[MARGIN : MARGIN + board["height"], MARGIN : MARGIN + board["width"]]


def cell_at(row: int, column: int) -> int:
    return ORIGIN + row * STRIDE + column


def place_of(cell: int) -> Cell:
    return divmod(cell - ORIGIN, STRIDE)


@kernel(**INNER)
def on_grid(cell: int) -> int:
    """The same cell, now known to the compiler to give no negative index nearby."""
    return max(cell & 0xFFFF, ORIGIN)


@kernel(**INNER)
def row_of(board: Board, row: int) -> tuple[int, int]:
    """The bounds of a row's cells."""
    first = on_grid(ORIGIN + row * STRIDE)
    return first, first + board.width


@kernel(**INNER)
def _end(board: Board) -> int:
    """The end of the last row. One loop through the margins as well is faster than one a row."""
    end: int = ORIGIN + (board.height & 0x7F) * STRIDE  # A known bound lets the loop be vectorised.
    return end


@kernel(**OUTER)
def _outline(board: Board) -> None:
    for cell in range((board.height + 2 * MARGIN) * STRIDE):
        board.state[cell] = board.blank_state[cell] = MARKED
        board.changed[cell] = NEVER
    for row in range(board.height):
        for column in range(board.width):
            cell = board.deck[row * board.width + column] = ORIGIN + row * STRIDE + column
            board.blank_state[cell] = UNKNOWN
            for side in range(8):
                board.blank_cover[cell - AROUND[side]] |= PATCH_BITS[side]


@kernel(**OUTER)
def count_numbers(board: Board) -> None:
    for cell in range(ORIGIN, _end(board)):
        number = 0
        for offset in AROUND:
            number += board.mined[cell + offset]
        board.number[cell] = number


@kernel(**INNER)
def cover_up(board: Board) -> None:
    """Forget everything that was proved."""
    for cell in range(ORIGIN, _end(board)):
        board.state[cell] = board.blank_state[cell]
        board.need[cell] = 0
        board.cover[cell] = board.blank_cover[cell]
        board.changed[cell] = NEVER
    for technique in range(TECHNIQUE_COUNT):
        board.scanned[technique] = 0
    board.covered, board.mines_left = board.width * board.height, board.mines
    board.claimed = board.settled = board.frontier_size = board.touched_size = 0
    board.round = board.depth = board.techniques = board.numbers_failed = board.swamped = 0
    board.strain = board.counted = 0
    board.sighted = board.kept_sightings
    board.work += 1 + board.covered // 64
