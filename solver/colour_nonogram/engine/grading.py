"""The verdict on a colour nonogram, with the grade and certificate of one that needs no guess."""

from collections import Counter

import numpy as np

from solver.colour_nonogram.engine.board import (
    EVERY_LINE,
    Board,
    blank_board,
    board_of,
    open_values,
    packed_clues,
    propagate,
    read_clues,
    set_marks,
    sets_of,
    undo,
    view_of,
)
from solver.colour_nonogram.engine.certificate import certificate_of
from solver.colour_nonogram.engine.contradictions import take_contradiction_steps
from solver.colour_nonogram.engine.rounds import NO_PICTURE, blank_desk, solve_in_rounds
from solver.colour_nonogram.engine.uniqueness import two_solutions
from solver.colour_nonogram.puzzle import SIGNS, Clue, ColourNonogram
from solver.colour_nonogram.techniques import BITS, CONTRADICTION, RULING_OUT, WEIGHTS
from solver.core.certification import Certificate, Certification, Verdict
from solver.core.difficulty import cost_of, difficulty_of
from solver.core.limits import COMMAND_BUDGET, OutOfBudget, Refusal
from solver.core.play import View
from solver.core.profile import Grade
from solver.nonogram.engine.bits import Integers, lowest
from solver.nonogram.engine.board import MARKED, NODES_LEFT, UNLIMITED, check_budget, flattened
from solver.nonogram.engine.grading import (
    BY_SOLUTIONS,
    UNSOLVED,
    Summary,
    filled_and_symmetry,
    grade_at,
    no_guess,
)
from solver.nonogram.engine.rounds import STALE
from solver.nonogram.techniques import NO_FOOTHOLD
from solver.runtime.kernels import OUTER, kernel

MOST_EFFORT = 2**16 - 1
"""As many rounds as a profile can hold."""
_SIGNS = tuple(SIGNS.encode())


def certify(puzzle: ColourNonogram, budget: int, *, steps: bool = True) -> Certification:
    """The verdict on a puzzle. Without `steps` it leaves out the certificate, to save time."""
    if not steps and (certification := _graded_by_lines(puzzle, budget)):
        return certification
    return certify_on(board_of(puzzle, budget), puzzle, steps=steps)


def _graded_by_lines(puzzle: ColourNonogram, budget: int) -> Certification | None:
    """Most puzzles take one call of a kernel, which on a small grid is half of the time."""
    width, height = len(puzzle.column_clues), len(puzzle.row_clues)
    (numbers, counts), cells = packed_clues(puzzle), bytearray(width * height)
    summary = _solve_by_lines(
        numbers, counts, width, height, len(puzzle.colours) + 1, budget, cells
    )
    return None if summary == UNSOLVED else no_guess(summary, cells.decode(), [])


@kernel(no_cfunc_wrapper=True)
def _solve_by_lines(
    numbers: bytearray,
    counts: bytearray,
    width: int,
    height: int,
    values: int,
    budget: int,
    picture: bytearray,
) -> Summary:
    """Fill in the picture. It is UNSOLVED unless line steps solve it within the budget."""
    board = blank_board(width, height, values, len(numbers) // 2, budget)
    read_clues(board, numbers, counts)
    desk = blank_desk(board)
    rounds = solve_in_rounds(board, desk, board.sets[:0], 0, UNLIMITED)
    marks = len(picture) * (values - 1)
    if min(rounds, board.tally[NODES_LEFT]) < 0 or board.tally[MARKED] < marks:
        return UNSOLVED
    for index in range(len(picture)):
        picture[index] = _SIGNS[lowest(board.sets[index])]
    return _summary(desk.log[:rounds], picture, width)


@kernel(**OUTER)
def _summary(log: Integers, picture: bytearray, width: int) -> Summary:
    techniques, strain, first = 0, 0, RULING_OUT
    for index in range(len(log)):
        rank = log[index, 0]
        techniques |= 1 << BITS[rank]
        strain += cost_of(WEIGHTS[rank], log[index, 2])
        first = rank if first == RULING_OUT else first
    difficulty, (filled, symmetry) = difficulty_of(strain), filled_and_symmetry(picture, width)
    grade = Grade.EVIL.value if techniques >> BITS[CONTRADICTION] & 1 else grade_at(difficulty)
    traits = NO_FOOTHOLD * (first == CONTRADICTION)
    return difficulty, grade, min(len(log), MOST_EFFORT), filled, techniques, traits, symmetry


def certify_on(
    board: Board, puzzle: ColourNonogram, *, steps: bool, search: bool = True
) -> Certification:
    """The same on a fresh board. Without `search`, what logic does not finish is undecided."""
    desk = blank_desk(board)
    rounds = solve_in_rounds(board, desk, NO_PICTURE, 0, UNLIMITED)
    if rounds == STALE:
        return Certification(Verdict.NO_SOLUTION)
    if board.tally.item(NODES_LEFT) < 0:
        return Certification(Verdict.UNDECIDED)
    picture, keep = board.sets, board.tally.item(MARKED)
    if open_values(board):
        balanced = _totals(puzzle.row_clues) == _totals(puzzle.column_clues)
        if not balanced or not take_contradiction_steps(board, np.empty_like(picture)):
            return Certification(Verdict.NO_SOLUTION)
        if open_values(board):
            return _stalled(puzzle, board) if search else Certification(Verdict.UNDECIDED)
        picture = picture.copy()
        undo(board, keep)
        rounds = solve_in_rounds(board, desk, picture, rounds, UNLIMITED)
    view, log = view_of(puzzle, picture), desk.log[:rounds]
    try:
        check_budget(board)
        certificate = certificate_of(board, log.tolist()) if steps else []
    except OutOfBudget:
        return Certification(Verdict.UNDECIDED, solutions=(view,))
    return no_guess(_summary(log, bytearray(view.encode()), board.width), view, certificate)


def _totals(clues: tuple[Clue, ...]) -> Counter[int]:
    totals = Counter[int]()
    for (length, colour), count in Counter(flattened(clues)).items():
        totals[colour] += length * count
    return totals


def _stalled(puzzle: ColourNonogram, board: Board) -> Certification:
    if board.tally[NODES_LEFT] < 0:
        return Certification(Verdict.UNDECIDED)
    solutions, is_decisive = two_solutions(puzzle, board)
    verdict = BY_SOLUTIONS[len(solutions)] if is_decisive else Verdict.UNDECIDED
    return Certification(verdict, stuck=view_of(puzzle, board.sets), solutions=solutions)


def next_round(puzzle: ColourNonogram, view: View, budget: int, *, probing: bool) -> Certificate:
    """The simplest steps from a view: none if it breaks a clue. Raises OutOfBudget.

    Only with `probing`, and then only from a view with no mistake, may they be contradictions.
    """
    board = board_of(puzzle, budget)
    desk, picture = blank_desk(board), solve(board) if probing else NO_PICTURE
    set_marks(board, sets_of(puzzle, view))
    start = board.tally.item(MARKED)
    rounds = solve_in_rounds(board, desk, picture, 0, 1)
    check_budget(board)
    return certificate_of(board, desk.log[:1].tolist(), start) if rounds == 1 else []


def solution(puzzle: ColourNonogram) -> View:
    """The finished view of a no-guess puzzle."""
    return view_of(puzzle, solve(board_of(puzzle, COMMAND_BUDGET)))


def solve(board: Board) -> Integers:
    """Each cell's set in a no-guess puzzle, by the quickest route and within the budget."""
    holds = not propagate(board, EVERY_LINE, UNLIMITED)
    if holds and open_values(board):
        holds = take_contradiction_steps(board, np.empty_like(board.sets))
    if not holds or open_values(board):
        check_budget(board)
        raise Refusal("logic alone does not solve this nonogram")
    return board.sets.copy()
