"""A puzzle's verdict, profile, difficulty, patterns and certificate."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

import numpy as np

from solver.core.certification import Certificate, Certification, Record, Verdict
from solver.core.grid import Cell
from solver.core.limits import OutOfBudget
from solver.core.play import View
from solver.core.profile import Profile
from solver.minesweeper.engine.board import DEEP, SHOWN, Board, board_of, cell_at, grid_of
from solver.minesweeper.engine.claims import advance
from solver.minesweeper.engine.rounds import begin, is_solved, is_undecided, proceed, profile_code
from solver.minesweeper.engine.sightings import keep_solve
from solver.minesweeper.engine.steps import Step, drain_log, take_offer
from solver.minesweeper.patterns.bulk import drain_kept
from solver.minesweeper.patterns.tagging import tag_certificate
from solver.minesweeper.puzzle import Minefield
from solver.minesweeper.rules import COVERED


def certify(puzzle: Minefield, budget: int, steps: bool = True) -> Certification:
    """Without `steps` there is no certificate, which is most of the work."""
    try:
        return _certify(puzzle, board_of(puzzle, budget), steps)
    except OutOfBudget:
        return Certification(Verdict.UNDECIDED)


def solving_start(puzzle: Minefield, starts: Sequence[Cell], budget: int) -> Cell:
    """The first start that solves a layout, or else the first that may, or else the very first."""
    board, undecided = board_of(puzzle, budget), []
    stuck = np.zeros((puzzle.size.height, puzzle.size.width), bool)
    for start in starts:
        if stuck[start]:
            continue  # A start that another one reveals can get no further than that one did.
        begin(board, cell_at(*start))
        if proceed(board):
            return start
        if is_undecided(board):
            undecided.append(start)
            if board["work"] > board["budget"]:
                break
        else:
            stuck |= grid_of(board, "state") == SHOWN
    return (undecided or starts)[0]


def _certify(puzzle: Minefield, board: Board, with_steps: bool) -> Certification:
    start = cell_at(*puzzle.start)
    begin(board, start)
    if is_solved(board):
        return Certification(Verdict.TRIVIAL)
    solved = proceed(board)
    code = profile_code(board) if solved else 0
    if is_undecided(board):
        raise OutOfBudget
    if not solved:
        return Certification(Verdict.NEEDS_GUESS, stuck=_view(puzzle, board))
    keep_solve(board)
    (difficulty,), (patterns,) = (column.tolist() for column in drain_kept(board))
    steps = _without_repeats(puzzle, _steps(board, start) if with_steps else [])
    certificate: Certificate = [_as_json(round_number, step) for round_number, step in steps]
    return Certification(
        Verdict.NO_GUESS,
        Profile.from_code(code),
        tag_certificate(puzzle, certificate),
        difficulty=difficulty,
        patterns=patterns,
    )


def _view(puzzle: Minefield, board: Board) -> View:
    states = grid_of(board, "state").ravel().tolist()
    return "".join(
        number if state == SHOWN else COVERED
        for number, state in zip(puzzle.numbers, states, strict=True)
    )


def _steps(board: Board, start: int) -> list[tuple[int, Step]]:
    """Solve the puzzle again, and this time write down each step after its round."""
    begin(board, start)
    board["logging"] = True
    steps = []
    while True:
        board["reach"] = DEEP - 1  # Deeper rounds are taken singly, to be cut into short steps.
        solved = proceed(board)
        steps += drain_log(board)
        if solved:
            return steps
        board["reach"] = DEEP
        steps += [(int(board["round"]), step) for step in take_offer(board)]
        advance(board)


def _without_repeats(
    puzzle: Minefield, steps: list[tuple[int, Step]]
) -> Iterator[tuple[int, Step]]:
    """Leave out each step that those before it, with their cascades, leave nothing to settle.

    A technique's first step must stay, so it goes to the front of its round.
    """
    width, numbers, settled = puzzle.size.width, puzzle.numbers, set[int]()
    firsts = {step.technique: step for _, step in reversed(steps)}
    for round_number, group in groupby(steps, key=itemgetter(0)):
        for _, step in sorted(group, key=lambda pair: firsts[pair[1].technique] is not pair[1]):
            fresh = {row * width + column for row, column in step.safe + step.mines} - settled
            if fresh or firsts[step.technique] is step:
                yield round_number, step
            for cell in fresh:
                if numbers[cell] == "0" and cell not in settled:
                    settled |= puzzle.cascade(cell)
            settled |= fresh


def _as_json(round_number: int, step: Step) -> Record:
    return {
        "round": round_number,
        "technique": step.technique,
        "clues": [list(cell) for cell in step.clues],
        "counter": step.counter,
        "safe": [list(cell) for cell in step.safe],
        "mines": [list(cell) for cell in step.mines],
    }
