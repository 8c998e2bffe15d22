"""The verdict on a nonogram, with the grade and certificate of one that needs no guess."""

import numpy as np

from solver.core.certification import Certification, Verdict
from solver.core.difficulty import cost_of, difficulty_of
from solver.core.grid import Size, symmetry_of
from solver.core.limits import COMMAND_BUDGET, MAX_CENSUS_CELLS, OutOfBudget, Refusal
from solver.core.play import View
from solver.core.profile import (
    EFFORT_SHIFT,
    GRADE_SHIFT,
    MARKS_SHIFT,
    TECHNIQUES_SHIFT,
    TRAITS_SHIFT,
    Grade,
    Profile,
)
from solver.nonogram.engine.bits import Integers
from solver.nonogram.engine.board import (
    MARKED,
    NODES_LEFT,
    SIGNS,
    Board,
    blank_board,
    board_of,
    check_budget,
    current_values,
    current_view,
    packed_clues,
    read_clues,
    read_marks,
    take_line_steps,
    undo,
    view_of,
)
from solver.nonogram.engine.certificate import certificate_of
from solver.nonogram.engine.rounds import blank_desk, solve_in_rounds
from solver.nonogram.engine.search import Search
from solver.nonogram.engine.uniqueness import two_solutions
from solver.nonogram.puzzle import FILLED, Nonogram
from solver.nonogram.techniques import (
    BITS,
    CONTRADICTION,
    GAP_TOO_SMALL,
    LINE_ANALYSIS,
    NO_FOOTHOLD,
    WEIGHTS,
)
from solver.runtime.kernels import OUTER, kernel

EVIL_TECHNIQUES, HARD_TECHNIQUES, MEDIUM_TECHNIQUES = (
    sum(1 << bit for bit in BITS[rank:]) for rank in (CONTRADICTION, LINE_ANALYSIS, GAP_TOO_SMALL)
)
"""The masks of the techniques that make a small puzzle at least so hard."""

HARDEST_EASY, HARDEST_MEDIUM = 35, 50
"""The difficulties at which these grades end on a larger grid."""

_SIGNS = tuple(SIGNS.encode())

BY_SOLUTIONS = (Verdict.NO_SOLUTION, Verdict.NEEDS_SEARCH, Verdict.AMBIGUOUS)
"""The verdict on a puzzle that logic does not finish, by how many solutions it has."""


def is_graded_by_difficulty(size: Size) -> bool:
    """Grids that are small enough for a census go by `grade_of` instead."""
    return size.area > MAX_CENSUS_CELLS


def grade_at(difficulty: int) -> Grade:
    """The grade of a larger puzzle that line steps solve."""
    return Grade((difficulty > HARDEST_EASY) + (difficulty > HARDEST_MEDIUM))


@kernel(**OUTER)
def difficulty_in(log: Integers) -> int:
    """The difficulty that goes with a log of rounds."""
    strain = 0
    for index in range(len(log)):
        strain += cost_of(WEIGHTS[log[index, 0]], log[index, 2])
    return difficulty_of(strain)


@kernel(**OUTER)
def grade_of(techniques: int, rounds: int, lines: int) -> int:
    """The grade of a small puzzle: by its hardest technique, and its rounds for its size."""
    if techniques & EVIL_TECHNIQUES:
        return Grade.EVIL.value
    if techniques & HARD_TECHNIQUES or rounds > lines:
        return Grade.HARD.value
    if techniques & MEDIUM_TECHNIQUES or 3 * rounds > 2 * lines:
        return Grade.MEDIUM.value
    return Grade.EASY.value


@kernel(**OUTER)
def techniques_in(log: Integers) -> int:
    """The mask of the techniques in a log of rounds."""
    techniques = 0
    for index in range(len(log)):
        techniques |= 1 << BITS[log[index, 0]]
    return techniques


@kernel(**OUTER)
def code_of(log: Integers, lines: int, filled: int) -> int:
    """The code of a small puzzle's profile from its log of rounds, but for its symmetry."""
    techniques = techniques_in(log)
    return (
        grade_of(techniques, len(log), lines) << GRADE_SHIFT
        | len(log) << EFFORT_SHIFT
        | filled << MARKS_SHIFT
        | techniques << TECHNIQUES_SHIFT
        | (NO_FOOTHOLD if log[0, 0] == CONTRADICTION else 0) << TRAITS_SHIFT
    )


def profile_of(size: Size, picture: View, log: Integers) -> Profile:
    traits = NO_FOOTHOLD if log.item(0, 0) == CONTRADICTION else 0
    return _profile(size, picture, len(log), techniques_in(log), difficulty_in(log), traits)


def _profile(
    size: Size, picture: View, rounds: int, techniques: int, difficulty: int, traits: int
) -> Profile:
    if is_graded_by_difficulty(size) and not techniques & EVIL_TECHNIQUES:
        grade = grade_at(difficulty)
    else:
        grade = Grade(grade_of(techniques, rounds, sum(size)))
    symmetry = symmetry_in(size, picture)
    return Profile(grade, rounds, picture.count(FILLED), techniques, traits, symmetry)


def symmetry_in(size: Size, picture: View) -> int:
    """Clues with one solution have exactly the symmetries of that solution."""
    top, width = picture[: size.width], size.width
    sides = picture[-width:], picture[::width], picture[width - 1 :: width]
    # Every symmetry lays the top row along a side, which rules out most pictures at a glance.
    if top in sides or top[::-1] in (top, *sides):
        return int(symmetry_of(size.rows(picture)))
    return 0


def certify(puzzle: Nonogram, budget: int, *, steps: bool = True) -> Certification:
    """The verdict on a puzzle. Without `steps` it leaves out the certificate, to save time."""
    if not steps and (certification := _graded_by_lines(puzzle, budget)):
        return certification
    board = board_of(puzzle, budget)
    if not take_line_steps(board):
        return Certification(Verdict.NO_SOLUTION)
    if _is_open(board):
        search = Search(board)
        balanced = puzzle.filled == sum(map(sum, puzzle.column_clues))
        if not balanced or not search.take_contradiction_steps():
            return Certification(Verdict.NO_SOLUTION)
        if _is_open(board):
            return _stalled(puzzle, search)
    return _graded(board, steps)


def _graded_by_lines(puzzle: Nonogram, budget: int) -> Certification | None:
    """Most puzzles take one call of a kernel, which on a small grid is half of the time."""
    size = puzzle.size
    cells = bytearray(size.area)
    rounds, techniques, difficulty = _solve_by_lines(packed_clues(puzzle), *size, budget, cells)
    if not rounds:
        return None
    picture = cells.decode()
    profile = _profile(size, picture, rounds, techniques, difficulty, 0)
    return Certification(Verdict.NO_GUESS, profile, [], None, (picture,), difficulty)


@kernel(no_cfunc_wrapper=True)
def _solve_by_lines(
    clues: bytes, width: int, height: int, budget: int, picture: bytearray
) -> tuple[int, int, int]:
    """The rounds, techniques and difficulty, or zeros unless line steps solve it in the budget."""
    size = Size(width, height)
    board, desk = blank_board(size, budget, len(clues)), blank_desk(size)
    read_clues(clues, board.blocks, board.bounds)
    if not take_line_steps(board) or board.tally[MARKED] < len(picture):
        return 0, 0, 0
    values = np.empty(len(picture), np.int64)
    read_marks(board, values)
    for index in range(len(picture)):
        picture[index] = _SIGNS[values[index]]
    undo(board, 0)
    log = desk.log[: solve_in_rounds(board, desk, values)]
    if board.tally[NODES_LEFT] < 0:
        return 0, 0, 0
    return len(log), techniques_in(log), difficulty_in(log)


def _is_open(board: Board) -> bool:
    return bool(board.tally.item(MARKED) < board.width * board.height)


def _stalled(puzzle: Nonogram, search: Search) -> Certification:
    if search.board.tally[NODES_LEFT] < 0:
        return Certification(Verdict.UNDECIDED)
    stuck = current_view(search.board)
    solutions, is_decisive = two_solutions(puzzle, stuck, search)
    verdict = BY_SOLUTIONS[len(solutions)] if is_decisive else Verdict.UNDECIDED
    return Certification(verdict, stuck=stuck, solutions=solutions)


def _graded(board: Board, steps: bool) -> Certification:
    """Solve a finished board again, in rounds."""
    size, values = Size(board.width, board.height), current_values(board)
    desk, picture = blank_desk(size), view_of(values)
    undo(board, 0)
    log = desk.log[: solve_in_rounds(board, desk, values)]
    try:
        check_budget(board)
        certificate = certificate_of(board, log) if steps else []
    except OutOfBudget:
        return Certification(Verdict.UNDECIDED, solutions=(picture,))
    profile, difficulty = profile_of(size, picture, log), difficulty_in(log)
    return Certification(Verdict.NO_GUESS, profile, certificate, None, (picture,), difficulty)


def solution(puzzle: Nonogram) -> View:
    """The finished view of a no-guess puzzle."""
    return solve(board_of(puzzle, COMMAND_BUDGET))


def solve(board: Board) -> View:
    """Finish a no-guess puzzle by the quickest route, within the board's budget."""
    holds = take_line_steps(board)
    if holds and _is_open(board):
        holds = Search(board).take_contradiction_steps()
    if not holds or _is_open(board):
        check_budget(board)
        raise Refusal("logic alone does not solve this nonogram")
    return current_view(board)
