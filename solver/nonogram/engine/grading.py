"""The verdict on a nonogram, with the grade and certificate of one that needs no guess."""

from solver.core.certification import Certificate, Certification, Verdict
from solver.core.difficulty import cost_of, difficulty_of
from solver.core.grid import SYMMETRIES, Size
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
    Board,
    blank_board,
    board_of,
    check_budget,
    current_values,
    current_view,
    index_of,
    is_complete,
    mark_at,
    packed_clues,
    read_clues,
    take_line_steps,
    undo,
    view_of,
)
from solver.nonogram.engine.certificate import certificate_of
from solver.nonogram.engine.rounds import blank_desk, solve_in_rounds
from solver.nonogram.engine.search import Search
from solver.nonogram.engine.uniqueness import two_solutions
from solver.nonogram.puzzle import EMPTY, FILLED, Nonogram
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

_EMPTY, _FILLED = ord(EMPTY), ord(FILLED)
_GRADES = tuple(Grade)

Summary = tuple[int, int, int, int, int, int, int]
"""A puzzle's difficulty, and then the fields of its profile."""
UNSOLVED = (0, 0, 0, 0, 0, 0, 0)

BY_SOLUTIONS = (Verdict.NO_SOLUTION, Verdict.NEEDS_SEARCH, Verdict.AMBIGUOUS)
"""The verdict on a puzzle that logic does not finish, by how many solutions it has."""


def is_graded_by_difficulty(size: Size) -> bool:
    """Grids that are small enough for a census go by `grade_of` instead."""
    return size.area > MAX_CENSUS_CELLS


@kernel(**OUTER)
def grade_at(difficulty: int) -> int:
    """The grade of a larger puzzle that line steps solve."""
    return int(difficulty > HARDEST_EASY) + int(difficulty > HARDEST_MEDIUM)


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
    _, grade, *fields = _summary(log, bytearray(picture.encode()), size.width)
    return Profile(_GRADES[grade], *fields)


@kernel(**OUTER)
def filled_and_symmetry(picture: bytearray, width: int) -> tuple[int, int]:
    """Clues with one solution have exactly the symmetries of that solution."""
    filled, symmetry, height = 0, 0, len(picture) // width
    for index in range(len(picture)):
        filled += picture[index] != _EMPTY
    for motion in range(1, 8 if width == height else 4):
        row, is_kept = 0, True
        while is_kept and row < height:
            down = height - 1 - row if motion & 2 else row
            for column in range(width):
                across = width - 1 - column if motion & 1 else column
                image = across * width + down if motion & 4 else down * width + across
                is_kept &= picture[image] == picture[row * width + column]
            row += 1
        symmetry |= SYMMETRIES[motion] * is_kept
    return filled, symmetry


@kernel(**OUTER)
def _summary(log: Integers, picture: bytearray, width: int) -> Summary:
    techniques, difficulty = techniques_in(log), difficulty_in(log)
    grade = grade_of(techniques, len(log), width + len(picture) // width)
    if len(picture) > MAX_CENSUS_CELLS and not techniques & EVIL_TECHNIQUES:
        grade = grade_at(difficulty)
    filled, symmetry = filled_and_symmetry(picture, width)
    traits = NO_FOOTHOLD * (log[0, 0] == CONTRADICTION)
    return difficulty, grade, len(log), filled, techniques, traits, symmetry


def no_guess(summary: Summary, picture: View, certificate: Certificate) -> Certification:
    profile = Profile(_GRADES[summary[1]], *summary[2:])
    return Certification(Verdict.NO_GUESS, profile, certificate, None, (picture,), summary[0])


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
    """Most puzzles are solved only once, in rounds, and by one call of a kernel."""
    width, height = len(puzzle.column_clues), len(puzzle.row_clues)
    (blocks, counts), cells = packed_clues(puzzle), bytearray(width * height)
    summary = _solve_by_lines(blocks, counts, width, height, budget, cells)
    return None if summary == UNSOLVED else no_guess(summary, cells.decode(), [])


@kernel(no_cfunc_wrapper=True)
def _solve_by_lines(
    blocks: bytearray, counts: bytearray, width: int, height: int, budget: int, picture: bytearray
) -> Summary:
    """Fill in the picture. It is UNSOLVED unless line steps solve it within the budget.

    It sets aside the most that `take_line_steps` could have cost, so that it decides no puzzle
    which the long way leaves undecided.
    """
    size = Size(width, height)
    budget -= (max(size) + 1) * (len(counts) + len(blocks) // 3) + len(picture)
    board, desk = blank_board(size, budget, len(blocks)), blank_desk(size)
    read_clues(board, blocks, counts)
    log = desk.log[: solve_in_rounds(board, desk, desk.refuted[:0])]
    # Rounds trust the clues. If their marks meet them all, then every step was sound.
    if board.tally[NODES_LEFT] < 0 or not is_complete(board) or not take_line_steps(board):
        return UNSOLVED
    for entry in range(len(picture)):
        line, position, value = mark_at(board, entry)
        picture[index_of(board, line, position)] = _FILLED if value else _EMPTY
    return _summary(log, picture, width)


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
    summary = _summary(log, bytearray(picture.encode()), size.width)
    return no_guess(summary, picture, certificate)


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
