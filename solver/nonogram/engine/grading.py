"""The verdict on a nonogram, with the grade and certificate of one that needs no guess."""

from solver.certification import Certification, Verdict
from solver.difficulty import cost_of, difficulty_of
from solver.grid import Size, symmetry_of
from solver.kernels import OUTER, kernel
from solver.limits import COMMAND_BUDGET, MAX_CENSUS_CELLS, OutOfBudget, Refusal
from solver.nonogram.engine.bits import Integers
from solver.nonogram.engine.board import (
    MARKED,
    NODES_LEFT,
    Board,
    board_of,
    check_budget,
    current_view,
    take_line_steps,
    undo,
    values_of,
)
from solver.nonogram.engine.certificate import certificate_of
from solver.nonogram.engine.rounds import blank_desk, solve_in_rounds
from solver.nonogram.engine.search import Search
from solver.nonogram.engine.uniqueness import two_solutions
from solver.nonogram.puzzle import FILLED, OPEN, Nonogram
from solver.nonogram.techniques import (
    BITS,
    CONTRADICTION,
    GAP_TOO_SMALL,
    LINE_ANALYSIS,
    NO_FOOTHOLD,
    WEIGHTS,
)
from solver.play import View
from solver.profile import (
    EFFORT_SHIFT,
    GRADE_SHIFT,
    MARKS_SHIFT,
    TECHNIQUES_SHIFT,
    TRAITS_SHIFT,
    Grade,
    Profile,
)

EVIL_TECHNIQUES, HARD_TECHNIQUES, MEDIUM_TECHNIQUES = (
    sum(1 << bit for bit in BITS[rank:]) for rank in (CONTRADICTION, LINE_ANALYSIS, GAP_TOO_SMALL)
)
"""The masks of the techniques that make a small puzzle at least so hard."""

HARDEST_EASY, HARDEST_MEDIUM = 35, 50
"""The difficulties at which these grades end on a larger grid."""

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
def code_of(log: Integers, lines: int, filled: int) -> int:
    """The code of a small puzzle's profile from its log of rounds, but for its symmetry."""
    techniques = 0
    for index in range(len(log)):
        techniques |= 1 << BITS[log[index, 0]]
    return (
        grade_of(techniques, len(log), lines) << GRADE_SHIFT
        | len(log) << EFFORT_SHIFT
        | filled << MARKS_SHIFT
        | techniques << TECHNIQUES_SHIFT
        | (NO_FOOTHOLD if log[0, 0] == CONTRADICTION else 0) << TRAITS_SHIFT
    )


def profile_of(size: Size, picture: View, log: Integers) -> Profile:
    # Clues with one solution have exactly the symmetries of that solution.
    symmetry = symmetry_of(size.rows(picture))
    profile = Profile.from_code(code_of(log, sum(size), picture.count(FILLED)) | int(symmetry))
    if profile.grade is Grade.EVIL or not is_graded_by_difficulty(size):
        return profile
    return profile._replace(grade=grade_at(difficulty_in(log)))


def certify(puzzle: Nonogram, budget: int, *, steps: bool = True) -> Certification:
    """Without `steps` it leaves out the certificate, which is most of the work."""
    board = board_of(puzzle, budget)
    balanced = puzzle.filled == sum(map(sum, puzzle.column_clues))
    if not balanced or not take_line_steps(board):
        return Certification(Verdict.NO_SOLUTION)
    if board.tally[MARKED] < board.width * board.height:
        search = Search(board)
        if not search.take_contradiction_steps():
            return Certification(Verdict.NO_SOLUTION)
    if board.tally[NODES_LEFT] < 0:
        return Certification(Verdict.UNDECIDED)
    view = current_view(board)
    if OPEN not in view:
        try:
            return _graded(puzzle, board, view, steps)
        except OutOfBudget:
            return Certification(Verdict.UNDECIDED, solutions=(view,))

    solutions, is_decisive = two_solutions(puzzle, view, search)
    verdict = BY_SOLUTIONS[len(solutions)] if is_decisive else Verdict.UNDECIDED
    return Certification(verdict, stuck=view, solutions=solutions)


def solution(puzzle: Nonogram) -> View:
    """The finished view of a no-guess puzzle."""
    return solve(board_of(puzzle, COMMAND_BUDGET))


def solve(board: Board) -> View:
    """Finish a no-guess puzzle by the quickest route, within the board's budget."""
    area = board.width * board.height
    holds = take_line_steps(board)
    if holds and board.tally[MARKED] < area:
        holds = Search(board).take_contradiction_steps()
    if not holds or board.tally[MARKED] < area:
        check_budget(board)
        raise Refusal("logic alone does not solve this nonogram")
    return current_view(board)


def _graded(puzzle: Nonogram, board: Board, picture: View, steps: bool) -> Certification:
    desk = blank_desk(puzzle.size)
    undo(board, 0)
    log = desk.log[: solve_in_rounds(board, desk, values_of(picture))]
    check_budget(board)
    return Certification(
        Verdict.NO_GUESS,
        profile_of(puzzle.size, picture, log),
        certificate_of(board, log) if steps else [],
        solutions=(picture,),
        difficulty=difficulty_in(log),
    )
