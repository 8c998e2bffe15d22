"""How the board changes: steps claim cells in a round, and `advance` then settles them."""

from solver.minesweeper.engine.bits import lowest_bit
from solver.minesweeper.engine.board import (
    AROUND,
    CLUE,
    END,
    LOG_LENGTH,
    MARKED,
    MINED,
    NEVER,
    PATCH_BITS,
    ROLES,
    SAFE,
    SHOWN,
    STRIDE,
    TECHNIQUE_COUNT,
    UNKNOWN,
    Board,
    on_grid,
)
from solver.runtime.kernels import INNER, OUTER, kernel


@kernel(**INNER)
def _write(board: Board, value: int, role: int) -> None:
    board.log[min(board.log_size, LOG_LENGTH - 1)] = value * ROLES + role
    board.log_size += 1


@kernel(**INNER)
def claim(board: Board, cell: int, fate: int) -> None:
    """Add a covered cell, SAFE or MINED, to the step in hand."""
    if board.logging:
        _write(board, cell, fate)
    board.trail[board.claimed] = cell
    board.claimed += board.state[cell] == UNKNOWN
    board.state[cell] = fate


@kernel(**INNER)
def cell_of(corner: int, patch: int) -> int:
    """The first cell of a patch whose bit 0 lies on the corner."""
    bit = lowest_bit(patch)
    return corner + (bit >> 3) * STRIDE + (bit & 7)


@kernel(**INNER, forceinline=True)
def claim_patch(board: Board, corner: int, patch: int, fate: int) -> None:
    """`claim` each cell of a patch. Unless it is logging, the count stays in a register."""
    while patch and board.logging:
        claim(board, cell_of(corner, patch), fate)
        patch &= patch - 1
    claimed = board.claimed
    while patch:
        cell = board.trail[claimed & 0xFFFF] = cell_of(corner, patch) & 0xFFFF
        claimed += board.state[cell] == UNKNOWN
        board.state[cell] = fate
        patch &= patch - 1
    board.claimed = claimed


@kernel(**INNER, forceinline=True)
def close_step(board: Board, technique: int) -> None:
    """End the step in hand, which rests on the chosen clues."""
    if board.logging:
        adds = board.claimed > board.step_claimed or not board.techniques >> technique & 1
        if adds or board.log_size < board.spare_room:
            for index in range(board.chosen_size):
                _write(board, board.chosen[index], CLUE)
            _write(board, board.round * TECHNIQUE_COUNT + technique, END)
            board.step_start = board.log_size
        board.log_size, board.step_claimed = board.step_start, board.claimed
    board.techniques |= 1 << technique
    board.offers, board.offered = board.offers + 1, technique


@kernel(**INNER)
def touch(board: Board, cell: int, now: int, size: int) -> int:
    """List a clue that has changed, once a round and without a branch. Returns the list's size."""
    last: int = board.changed[cell]
    board.touched[size & 0xFFFF] = cell
    board.changed[cell] = max(last, now)
    return size + (last < now)


@kernel(**INNER, forceinline=True)
def settle(board: Board, cell: int) -> None:
    """Mark or show a claimed cell, and tell its neighbours."""
    cell = on_grid(cell)
    mined, now, size = board.state[cell] == MINED, board.round, board.touched_size
    for side in range(8):
        near = cell - AROUND[side]
        board.cover[near] ^= PATCH_BITS[side]
        board.need[near] -= mined
        size = touch(board, near, now, size)
    board.covered -= 1
    board.mines_left -= mined
    board.state[cell] = MARKED if mined else SHOWN
    board.need[cell] += board.number[cell]
    is_clue = (not mined) & (board.cover[cell] != 0)
    board.frontier[board.frontier_size & 0xFFFF] = board.touched[size & 0xFFFF] = cell
    board.frontier_size += is_clue
    board.touched_size = size + is_clue
    board.changed[cell] = now if is_clue else NEVER


@kernel(**OUTER)
def advance(board: Board) -> None:
    """End a round: settle every claim, and let zeros cascade."""
    board.round += 1
    first = settled = board.settled & 0xFFFF
    while settled < board.claimed:
        cell = on_grid(board.trail[settled & 0xFFFF])
        settled += 1
        is_zero = (board.state[cell] == SAFE) & (board.number[cell] == 0)
        cascade = board.cover[cell] * is_zero
        if cascade:
            claim_patch(board, cell + AROUND[0], cascade, SAFE)
        settle(board, cell)
    board.settled = settled
    board.work += 1 + (board.settled - first) // 3
    board.log_size, board.step_claimed = board.step_start, board.claimed
