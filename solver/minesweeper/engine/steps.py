"""The simplest steps on offer, found from what the player can see and nothing else."""

from collections.abc import Collection
from functools import partial
from string import digits
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.core.grid import Cell, Size, cell_name
from solver.core.limits import OutOfBudget, Refusal
from solver.core.play import View
from solver.minesweeper.engine.board import (
    CHAIN,
    CLUE,
    DEEP,
    END,
    EXACT_DEPTH_CELLS,
    LOG_LENGTH,
    MINE_COUNT,
    MINED,
    ORIGIN,
    ROLES,
    SAFE,
    STRIDE,
    TECHNIQUE_COUNT,
    UNKNOWN,
    Board,
    cell_at,
    cover_up,
    new_board,
    place_of,
)
from solver.minesweeper.engine.claims import claim, settle
from solver.minesweeper.engine.rounds import is_undecided, offer
from solver.minesweeper.engine.sweep import offer_chosen, resolve, sweep
from solver.minesweeper.techniques import BY_BIT
from solver.runtime.kernels import INNER, OUTER, kernel

SPARE_ROOM = LOG_LENGTH // 8
UNSWEPT = -1


class Step(NamedTuple):
    technique: str
    clues: tuple[Cell, ...]
    """The numbers it rests on. A pair starts with the one that needs fewer mines."""
    counter: bool
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]


def simplest_steps(
    size: Size, view: View, mines: int, proved: Collection[Cell], budget: int
) -> list[Step]:
    """Every step of the simplest kind on offer, or none if the player must guess.

    Any cell of the view that is not a digit counts as covered, so a flag proves nothing.
    Past size 3 the steps settle all that can be proved, shortest first. Raises OutOfBudget.
    """
    places = np.array([*proved], np.int64).reshape(-1, 2)
    if len(view) != size.area or not ((places >= 0) & (places < size[::-1])).all():
        raise Refusal(f"the position does not fit a {size} board")
    signs = np.frombuffer(view.encode("ascii", "replace"), np.uint8).reshape(size[::-1])
    numbers = signs - np.uint8(ord("0"))
    is_shown, is_proved = numbers < len(digits), np.zeros(signs.shape, np.bool_)
    is_proved[*places.T] = True
    shown, marked = _cells_where(is_shown), _cells_where(is_proved & ~is_shown)
    board = new_board(size, mines, budget)
    board["number"][shown] = numbers[is_shown]
    _show(board, np.concatenate([shown, marked]), len(shown))
    _check_clues(board, shown)
    board["logging"], board["spare_room"] = True, SPARE_ROOM
    return take_offer(board) if board["covered"] else []


def _cells_where(grid: NDArray[np.bool_]) -> NDArray[np.int64]:
    rows, columns = np.nonzero(grid)
    return ORIGIN + rows * STRIDE + columns


@kernel(**OUTER)
def _show(board: Board, cells: NDArray[np.int64], safe_count: int) -> None:
    cover_up(board)
    board.round = 1
    for index in range(len(cells)):
        claim(board, cells[index], SAFE if index < safe_count else MINED)
        settle(board, cells[index])
    board.settled = board.step_claimed = board.claimed


def _check_clues(board: Board, shown: NDArray[np.int64]) -> None:
    if not 0 <= board["mines_left"] <= board["covered"]:
        raise Refusal(f"the counter, {board['mines']}, cannot be met")
    needs = board["need"][shown]
    broken = np.flatnonzero((needs < 0) | (needs > np.bitwise_count(board["cover"][shown])))
    if broken.size:
        raise Refusal(f"the number at {cell_name(*place_of(shown[broken[0]]))} cannot be met")


def take_offer(board: Board) -> list[Step]:
    """Have the engine claim a round's cells, and tell its steps."""
    size = offer(board)
    steps = [step for _, step in drain_log(board)]
    if size >= DEEP and board["width"] * board["height"] > EXACT_DEPTH_CELLS:
        return sorted(_split(board, steps[0]), key=lambda step: len(step.clues))
    return steps


def drain_log(board: Board) -> list[tuple[int, Step]]:
    """The steps logged since the last call, each after its round."""
    if is_undecided(board):
        raise OutOfBudget
    steps = []
    cells: dict[int, list[Cell]] = {SAFE: [], MINED: [], CLUE: []}
    values, roles = np.divmod(board["log"][: board["log_size"]], ROLES)
    for value, role in zip(values.tolist(), roles.tolist(), strict=True):
        if role == END:
            round_number, technique = divmod(value, TECHNIQUE_COUNT)
            clues, safe, mines = tuple(cells[CLUE]), tuple(cells[SAFE]), tuple(cells[MINED])
            step = Step(BY_BIT[technique].slug, clues, technique == MINE_COUNT, safe, mines)
            steps.append((round_number, step))
            cells = {SAFE: [], MINED: [], CLUE: []}
        else:
            cells[role].append(place_of(value))
    board["log_size"] = board["step_start"] = 0
    return steps


def _split(board: Board, whole: Step) -> list[Step]:
    """Cut a step of the whole frontier into steps that have no clue to spare."""
    technique = MINE_COUNT if whole.counter else CHAIN
    spare_room, board["spare_room"] = board["spare_room"], LOG_LENGTH
    steps: list[Step] = []
    told: set[Cell] = set()
    for target in whole.safe + whole.mines:
        if target not in told:
            nearest_first = sorted(whole.clues, key=partial(_distance, target))
            clues = np.array([cell_at(*clue) for clue in nearest_first], np.int64)
            _offer_fewest(board, clues, cell_at(*target), technique)
            ((_, step),) = drain_log(board)
            steps.append(step._replace(clues=tuple(sorted(step.clues, key=nearest_first.index))))
            told.update(step.safe, step.mines)
    board["spare_room"] = spare_room
    return steps


def _distance(first: Cell, second: Cell) -> int:
    return (first[0] - second[0]) ** 2 + (first[1] - second[1]) ** 2


@kernel(**INNER)
def _settles(board: Board, target: int, technique: int) -> bool:
    board.fate[target] = UNSWEPT
    if not (sweep(board) and resolve(board, technique)):
        return False
    fate = board.outside_fate if board.fate[target] == UNSWEPT else board.fate[target]
    return bool(fate != UNKNOWN)


@kernel(**OUTER)
def _offer_fewest(board: Board, clues: NDArray[np.int64], target: int, technique: int) -> None:
    """Choose clues from the front until they settle the target, then drop each that is spare."""
    for index in range(len(clues)):
        board.chosen[index] = clues[index]
    board.chosen_size = min(2 * DEEP, len(clues))
    while board.chosen_size < len(clues) and not _settles(board, target, technique):
        board.chosen_size = min(2 * board.chosen_size, len(clues))
    for index in range(board.chosen_size - 1, -1, -1):
        if is_undecided(board):
            return
        board.chosen_size -= 1
        board.chosen[index] = board.chosen[board.chosen_size]
        if not _settles(board, target, technique):
            board.chosen[board.chosen_size] = clues[index]
            board.chosen_size += 1
    offer_chosen(board, technique)
