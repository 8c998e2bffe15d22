"""Dealing a layout at random, and mending one on which logic is stuck."""

import numpy as np

from solver.minesweeper.engine.bits import count_bits
from solver.minesweeper.engine.board import (
    AROUND,
    MARKED,
    PATCH_BITS,
    SHOWN,
    STRIDE,
    UNKNOWN,
    Board,
    count_numbers,
    on_grid,
)
from solver.minesweeper.engine.claims import touch
from solver.runtime.kernels import INNER, kernel

NOWHERE = 0
"""A cell of the margin, too far out to touch the grid."""
CLUES_SAMPLED = 3
EMPTYING_ODDS = 5
"""One time in so many a clue is emptied regardless, as filling alone walls the player in."""


@kernel(**INNER)
def below(board: Board, bound: int) -> int:
    """The next number of the board's SplitMix64 stream, scaled to range(bound)."""
    board.random += np.uint64(0x9E3779B97F4A7C15)
    mixed = (board.random ^ board.random >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int((mixed >> np.uint64(16)) * np.uint64(bound) >> np.uint64(48)) & 0xFFFF


@kernel(**INNER)
def any_cell(board: Board) -> int:
    return on_grid(board.deck[below(board, board.width * board.height)])


@kernel(**INNER)
def _touches(first: int, second: int) -> bool:
    gap = abs(first - second)
    return (gap <= 1) | (abs(gap - STRIDE) <= 1)


@kernel(**INNER)
def deal(board: Board, start: int) -> None:
    """Lay the mines uniformly, but none on or beside the start. They end at the top of the deck."""
    area = board.width * board.height
    for index in range(area):
        board.mined[board.deck[index] & 0xFFFF] = 0
    dealt = 0
    while dealt < board.mines:
        drawn = dealt + below(board, area - dealt)
        cell = board.deck[drawn]
        if not _touches(cell, start):
            board.deck[drawn], board.deck[dealt] = board.deck[dealt], cell
            board.mined[cell] = 1
            dealt += 1
    count_numbers(board)
    board.work += 1 + area // 32 + board.mines // 8


@kernel(**INNER)
def _is_blind(board: Board, cell: int) -> bool:
    """Whether a cell never shows a number: it is a mine, or off the grid."""
    return bool(board.mined[cell] | board.blank_state[cell])


@kernel(**INNER)
def _are_blind(board: Board, first: int, second: int) -> bool:
    return _is_blind(board, first) & _is_blind(board, second)


@kernel(**INNER, forceinline=True)
def _can_swap(board: Board, mine: int, ahead: int, aside: int) -> bool:
    """Whether no number would notice a mine moving ahead, alone or as one of a diagonal pair."""
    behind, beyond = mine - ahead, mine + 2 * ahead
    alone = _are_blind(board, behind, beyond) & _are_blind(board, behind + aside, beyond + aside)
    paired = board.mined[mine + ahead + aside] > board.mined[mine + aside]
    paired &= _are_blind(board, behind + 2 * aside, beyond + 2 * aside)
    has_room = not _is_blind(board, mine + ahead)
    return bool(has_room & _are_blind(board, behind - aside, beyond - aside) & (alone | paired))


@kernel(**INNER)
def has_coin_toss(board: Board) -> bool:
    """Whether a new layout has one of the two commonest swaps that no number would notice."""
    for index in range(board.mines):
        mine = on_grid(board.deck[index])
        across = _can_swap(board, mine, 1, STRIDE) | _can_swap(board, mine, -1, -STRIDE)
        if across | _can_swap(board, mine, STRIDE, -1) | _can_swap(board, mine, -STRIDE, 1):
            return True
    return False


@kernel(**INNER)
def _flip(board: Board, cell: int) -> None:
    cell = on_grid(cell)
    change = 1 - 2 * board.mined[cell]
    board.mined[cell] += change
    for offset in AROUND:
        board.number[cell + offset] += change
        if board.state[cell + offset] == SHOWN:
            board.need[cell + offset] += change
            board.touched_size = touch(board, cell + offset, board.round, board.touched_size)


@kernel(**INNER)
def _stuck_clue(board: Board, filling: bool) -> int:
    """Of a few clues at random, the one that is fewest flips from all mines, or from none."""
    best, fewest = NOWHERE, 9
    for _ in range(CLUES_SAMPLED):
        clue = board.frontier[below(board, board.frontier_size)]
        flips = count_bits(board.cover[clue]) - board.need[clue] if filling else board.need[clue]
        if flips < fewest:
            best, fewest = clue, flips
    return best


@kernel(**INNER)
def _cell_to_flip(board: Board, clue: int, filling: bool) -> int:
    while True:
        side = below(board, 8)
        cell = clue + AROUND[side]
        if board.cover[clue] & PATCH_BITS[side] and board.mined[cell] != filling:
            return cell


@kernel(**INNER)
def _wall_cell(board: Board) -> int:
    """One of the proved mines that shut the player out of the covered cells."""
    while True:
        cell = any_cell(board)
        if board.state[cell] == MARKED and board.cover[cell]:
            return cell


@kernel(**INNER)
def _counterpart(board: Board, cell: int, clue: int, start: int) -> int:
    """A cell to flip the other way, away from the clue and the start: covered, if it can be."""
    best = cell
    for _ in range(board.width * board.height):
        other = any_cell(board)
        apart = not (_touches(other, start) | _touches(other, clue))
        suits = apart & (board.mined[other] != board.mined[cell])
        if suits & (board.state[other] == UNKNOWN):
            return other
        best += (other - best) * suits
    board.work += board.width * board.height // 16
    return best


@kernel(**INNER)
def mend(board: Board, start: int) -> bool:
    """Move one mine near where logic is stuck. Says whether every proved cell kept its value.

    Mines are drawn out of the covered cells while those are denser than the whole board, and pushed
    in while they are sparser, so that they do not pile up where the solve ends.
    """
    denser = board.mines_left * board.width * board.height > board.mines * board.covered
    filling = denser and below(board, EMPTYING_ODDS) > 0
    clue = _stuck_clue(board, filling) if board.frontier_size else NOWHERE
    cell = _cell_to_flip(board, clue, filling) if board.frontier_size else _wall_cell(board)
    other = _counterpart(board, cell, clue, start)
    board.round += 1
    board.work += 2
    _flip(board, cell)
    _flip(board, other)
    return bool(board.state[cell] == board.state[other] == UNKNOWN)
