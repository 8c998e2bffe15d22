"""A puzzle's verdict, profile and certificate."""

from solver.certification import Certificate, Certification, Record, Verdict
from solver.limits import OutOfBudget
from solver.minesweeper.board import DEEP, SHOWN, Board, board_of, cell_at, grid_of
from solver.minesweeper.claims import advance
from solver.minesweeper.engine import begin, is_solved, is_undecided, proceed, profile_code
from solver.minesweeper.puzzle import Minefield
from solver.minesweeper.rules import COVERED
from solver.minesweeper.steps import Step, drain_log, take_offer
from solver.play import View
from solver.profile import Profile


def certify(puzzle: Minefield, budget: int) -> Certification:
    try:
        return _certify(puzzle, board_of(puzzle, budget))
    except OutOfBudget:
        return Certification(Verdict.UNDECIDED)


def _certify(puzzle: Minefield, board: Board) -> Certification:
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
    return Certification(Verdict.NO_GUESS, Profile.from_code(code), _certificate(board, start))


def _view(puzzle: Minefield, board: Board) -> View:
    states = grid_of(board, "state").ravel().tolist()
    return "".join(
        number if state == SHOWN else COVERED
        for number, state in zip(puzzle.numbers, states, strict=True)
    )


def _certificate(board: Board, start: int) -> Certificate:
    """Solve the puzzle again, and this time write the steps down."""
    begin(board, start)
    board["logging"] = True
    steps = []
    while True:
        board["reach"] = DEEP - 1  # Deeper rounds are taken singly, to be cut into short steps.
        solved = proceed(board)
        steps += drain_log(board)
        if solved:
            return [_as_json(round_number, step) for round_number, step in steps]
        board["reach"] = DEEP
        steps += [(int(board["round"]), step) for step in take_offer(board)]
        advance(board)


def _as_json(round_number: int, step: Step) -> Record:
    return {
        "round": round_number,
        "technique": step.technique,
        "clues": [list(cell) for cell in step.clues],
        "counter": step.counter,
        "safe": [list(cell) for cell in step.safe],
        "mines": [list(cell) for cell in step.mines],
    }
