"""Solving in rounds, each of which takes every step of the simplest kind on offer."""

from solver.core.grid import SYMMETRIES
from solver.core.profile import (
    EFFORT_SHIFT,
    GRADE_SHIFT,
    MARKS_SHIFT,
    SYMMETRY_SHIFT,
    TECHNIQUES_SHIFT,
    TRAITS_SHIFT,
)
from solver.minesweeper.engine.bits import lowest_bit
from solver.minesweeper.engine.board import (
    CHAIN,
    DEEP,
    EXACT_DEPTH_CELLS,
    LOG_LENGTH,
    MINE_COUNT,
    ONE_ONE,
    ORIGIN,
    SAFE,
    SHOWN,
    STRIDE,
    SUBTRACTION,
    Board,
    cover_up,
)
from solver.minesweeper.engine.claims import advance, claim
from solver.minesweeper.engine.difficulty import round_cost
from solver.minesweeper.engine.sightings import LONG, counter_key, sight
from solver.minesweeper.engine.small_steps import (
    offer_counter,
    offer_counting,
    offer_pairs,
    offer_triples,
    prune_frontier,
    sight_nested_fours,
)
from solver.minesweeper.engine.sweep import offer_chosen, offer_resolved, resolve, sweep
from solver.runtime.kernels import INNER, OUTER, kernel


@kernel(**OUTER)
def is_solved(board: Board) -> bool:
    return bool(board.covered == board.mines_left)


@kernel(**OUTER)
def is_undecided(board: Board) -> bool:
    return bool(board.swamped or board.work > board.budget or board.log_size > LOG_LENGTH)


@kernel(**INNER)
def _found(board: Board) -> bool:
    return bool(board.claimed > board.settled)


@kernel(**INNER)
def choose(board: Board, choice: int) -> int:
    """Choose the frontier's clues whose bits are set. Returns the next choice of as many."""
    rest, board.chosen_size = choice, 0
    while rest:
        board.chosen[board.chosen_size] = board.frontier[lowest_bit(rest)]
        board.chosen_size += 1
        rest &= rest - 1
    carried = choice + (choice & -choice)
    return carried | (choice ^ carried) >> lowest_bit(choice) + 2


@kernel(**INNER)
def _offer_subsets(board: Board, numbers: int, technique: int) -> None:
    """Try every choice of so many clues."""
    choice = (1 << numbers) - 1
    while choice < 1 << board.frontier_size and not is_undecided(board):
        choice = choose(board, choice)
        offer_chosen(board, technique)


@kernel(**INNER)
def _offer_deep(board: Board) -> int:
    """Ask the whole frontier at once, which leaves nothing out."""
    for index in range(board.frontier_size):
        board.chosen[index] = board.frontier[index]
    board.chosen_size = board.frontier_size
    if not sweep(board):
        return 0
    numbers_suffice = resolve(board, CHAIN)
    board.numbers_failed |= not numbers_suffice
    if not (numbers_suffice or (board.counter and resolve(board, MINE_COUNT))):
        return 0
    if board.width * board.height > EXACT_DEPTH_CELLS or not board.counter:
        offer_resolved(board, CHAIN if numbers_suffice else MINE_COUNT)
        return DEEP
    for size in range(DEEP, board.frontier_size + 2):
        if numbers_suffice:
            _offer_subsets(board, size, CHAIN)
        if not _found(board):
            _offer_subsets(board, size - 1, MINE_COUNT)
        if _found(board):
            return size
    return 0


@kernel(**OUTER)
def offer(board: Board) -> int:
    """Claim what the simplest steps settle. Returns their size, or 0 if there are none."""
    board.offers = 0
    offer_counting(board)
    if _found(board):
        return 1
    prune_frontier(board)
    board.numbers_failed |= board.frontier_size == 0
    for size in range(1, min(board.reach + 1, DEEP)):
        if size == 2:
            for kind in (ONE_ONE, SUBTRACTION):
                if not _found(board):
                    offer_pairs(board, kind)
        elif size == 3:
            offer_triples(board)
        if board.counter and not _found(board):
            offer_counter(board, size - 1)
        if _found(board):
            return size
    return _offer_deep(board) if board.reach >= DEEP else 0


@kernel(**INNER)
def _sum_up(board: Board, size: int) -> None:
    """Add a round to the solve's depth and strain, and sight what was not sighted step by step."""
    board.depth = max(board.depth, size)
    board.strain += round_cost(size, board.offered, board.offers)
    if board.offered == MINE_COUNT:
        sight(board, counter_key(board))
    elif size >= DEEP:
        sight(board, LONG)
        sight_nested_fours(board)


@kernel(**OUTER)
def proceed(board: Board) -> bool:
    """Take rounds until the board is solved, stuck or undecided. Says whether it is solved."""
    while not is_solved(board):
        size = offer(board)
        if not size or is_undecided(board):
            return False
        _sum_up(board, size)
        advance(board)
    return True


@kernel(**INNER)
def _keeps_view(board: Board, motion: int) -> bool:
    for index in range(board.settled):
        cell = board.trail[index]
        row, column = (cell - ORIGIN) // STRIDE, (cell - ORIGIN) % STRIDE
        column = board.width - 1 - column if motion & 1 else column
        row = board.height - 1 - row if motion & 2 else row
        image = ORIGIN + (column * STRIDE + row if motion & 4 else row * STRIDE + column)
        if board.state[image] != SHOWN or board.number[image] != board.number[cell]:
            return False
    return True


@kernel(**OUTER)
def begin(board: Board, start: int) -> None:
    """Show the start and nothing else."""
    cover_up(board)
    claim(board, start, SAFE)
    advance(board)
    board.symmetry = 0
    for motion in range(1, 8 if board.width == board.height else 4):
        if _keeps_view(board, motion):
            board.symmetry |= SYMMETRIES[motion]


@kernel(**INNER)
def first_zero(board: Board) -> int:
    """The cell that names the opening which `begin` has just shown."""
    first: int = board.trail[0]
    for index in range(board.settled):
        cell = board.trail[index]
        first = min(first, cell if board.number[cell] == 0 else first)
    return first


@kernel(**OUTER)
def profile_code(board: Board) -> int:
    """The profile of the puzzle that has just been solved, unless this leaves it undecided."""
    small = board.width * board.height <= EXACT_DEPTH_CELLS
    code: int = (
        min(board.depth, DEEP) - 1 << GRADE_SHIFT
        | (board.depth if small else board.round - 1) << EFFORT_SHIFT
        | board.mines << MARKS_SHIFT
        | board.techniques << TECHNIQUES_SHIFT
        | board.symmetry << SYMMETRY_SHIFT
    )
    needs_counter: bool = board.numbers_failed != 0
    if board.techniques >> MINE_COUNT & 1 and not needs_counter:
        reach, board.reach, board.counter = board.reach, DEEP, False
        strain, sighted, kept = board.strain, board.sighted, board.kept_sightings
        board.kept_sightings = sighted  # This second solve must leave no trace of itself.
        begin(board, board.trail[0])
        needs_counter = not proceed(board)
        board.strain, board.sighted, board.kept_sightings = strain, sighted, kept
        board.reach, board.counter = reach, True
    return code | needs_counter << TRAITS_SHIFT
