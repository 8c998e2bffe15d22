"""The exact depth of an evil puzzle, on a grid of up to 7x7 whose rounds do not tell it.

A step stays a step as more becomes known, so the order in which steps are taken does not matter.
Wherever three clues are not enough, any one of the shortest steps will do. Many puzzles pass
through the same position, so that step is remembered.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.minesweeper.engine.board import CHAIN, DEEP, MINE_COUNT, ORIGIN, SHOWN, STRIDE, Board
from solver.minesweeper.engine.claims import advance, cell_of
from solver.minesweeper.engine.rounds import begin, choose, proceed
from solver.minesweeper.engine.sweep import offer_chosen, resolve, sweep
from solver.runtime.kernels import INNER, OUTER, kernel

# Sets of cells have eight bits to a row. The needs of the clues take three sets, one for each bit.
NOTE = np.dtype(
    [
        ("position", "i8", 4),  # The needs, and then the covered cells under the mines left.
        ("clues", "i8"),
        ("technique", "i8"),
        ("size", "i8"),
    ],
    align=True,
)
Memory = NDArray[np.void]
Note = Any


def new_memory(notes: int = 1) -> Memory:
    """Room for so many positions, which is a power of two. A new one may replace an old one."""
    return np.zeros(notes, NOTE)


@kernel(**INNER)
def _bit_of(cell: int) -> int:
    return 1 << (cell - ORIGIN) // STRIDE * 8 + (cell - ORIGIN) % STRIDE


@kernel(**INNER)
def _can_choose(board: Board, numbers: int, technique: int) -> bool:
    """Choose so many numbers that they make a step, if any do."""
    choice = (1 << numbers) - 1
    while choice < 1 << board.frontier_size:
        choice = choose(board, choice)
        if sweep(board) and resolve(board, technique):
            return True
    return False


@kernel(**INNER)
def _find_shortest(board: Board, note: Note) -> None:
    """Note a shortest step of DEEP clues or more. Its size is 0 if there is none."""
    numbers_suffice = _can_choose(board, board.frontier_size, CHAIN)
    note.size = note.clues = 0
    for size in range(DEEP, board.frontier_size + 2):
        if numbers_suffice and _can_choose(board, size, CHAIN):
            note.size, note.technique = size, CHAIN
            break
        if _can_choose(board, size - 1, MINE_COUNT):
            note.size, note.technique = size, MINE_COUNT
            break
    for index in range(board.chosen_size):
        note.clues |= _bit_of(board.chosen[index])


@kernel(**INNER)
def _shortest_step(board: Board, memory: Memory) -> Note:
    ones = twos = fours = 0
    for index in range(board.frontier_size):
        need, bit = board.need[board.frontier[index]], _bit_of(board.frontier[index])
        ones |= bit * (need & 1)
        twos |= bit * (need >> 1 & 1)
        fours |= bit * (need >> 2 & 1)
    covered = board.mines_left << 56
    for row in range(board.height):
        for column in range(board.width):
            covered |= (board.state[ORIGIN + row * STRIDE + column] < SHOWN) << row * 8 + column
    position, mixed = (ones, twos, fours, covered), 0
    for word in position:
        mixed = (mixed ^ mixed >> 29 ^ word) * 0x1E3779B97F4A7C15
    note, is_known = memory[mixed >> 40 & len(memory) - 1], True
    for index in range(len(position)):
        is_known &= note.position[index] == position[index]
        note.position[index] = position[index]
    if not is_known:
        _find_shortest(board, note)
    return note


@kernel(**OUTER)
def exact_depth(board: Board, start: int, memory: Memory) -> int:
    """The depth of the board's puzzle, or DEEP if it is less. It is 0 if a guess is needed."""
    reach, board.reach, depth = board.reach, DEEP - 1, DEEP
    begin(board, start)
    while not proceed(board):
        step = _shortest_step(board, memory)
        if not step.size:
            depth = 0
            break
        depth, clues, board.chosen_size = max(depth, step.size), step.clues, 0
        while clues:
            board.chosen[board.chosen_size] = cell_of(ORIGIN, clues)
            board.chosen_size += 1
            clues &= clues - 1
        offer_chosen(board, step.technique)
        advance(board)
    board.reach = reach
    return depth
