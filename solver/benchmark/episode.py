"""One game of Minesweeper, played a move at a time by a program."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from solver.arguments import read_puzzle
from solver.benchmark.answers import read_move
from solver.benchmark.tasks import Result, Task
from solver.core.certification import Record
from solver.core.limits import COMMAND_BUDGET, Meter, OutOfBudget, Refusal
from solver.core.play import Move, Outcome
from solver.minesweeper import rules
from solver.minesweeper.explain.slips import guesses
from solver.minesweeper.puzzle import Minefield

ACTIONS = (rules.REVEAL, rules.PLANT, rules.LIFT, rules.CHORD)
MOVES_A_CELL = 4
"""A game stops after so many moves for each cell, so that a player who loops cannot hang a run."""


class Observation(TypedDict):
    """All that the player knows. It is a position, as `analyse` takes one."""

    width: int
    height: int
    mines: int
    view: list[str]


class Episode:
    """The referee of one game. Give a player its observations, and keep the episode itself."""

    def __init__(self, record: Mapping[str, Any], *, budget: int = COMMAND_BUDGET) -> None:
        game, puzzle = read_puzzle(record, budget)
        if not isinstance(puzzle, Minefield):
            raise Refusal(f"an episode is a game of Minesweeper, and this is a {game.slug}")
        self._puzzle, self._budget = puzzle, budget
        self._view = rules.start(puzzle)
        self._outcome = rules.outcome(puzzle, self._view)
        self._moves: list[Move] = []
        self._most_moves = MOVES_A_CELL * puzzle.size.area

    @property
    def observation(self) -> Observation:
        size = self._puzzle.size
        return Observation(
            width=size.width,
            height=size.height,
            mines=self._puzzle.mines,
            view=size.rows(self._view),
        )

    @property
    def over(self) -> bool:
        return self._outcome is not Outcome.PLAYING or len(self._moves) >= self._most_moves

    def step(self, move: str | Sequence[str | int]) -> Observation:
        """Make a move. A malformed one raises Refusal, and changes nothing."""
        self.make(move)
        return self.observation

    def make(self, move: str | Sequence[str | int]) -> None:
        """Like `step`, for a player who does not look after every move."""
        if self.over:
            raise Refusal("the game is over")
        self._moves.append(read_move(move, self._puzzle.size, ACTIONS))
        self._view = rules.apply(self._puzzle, self._view, self._moves[-1])
        self._outcome = rules.outcome(self._puzzle, self._view)

    def result(self) -> Result:
        """How the game stands. A win is by logic if each cell was provably safe when revealed."""
        if self._outcome is not Outcome.WON:
            return Result.LOST if self._outcome is Outcome.LOST else Result.UNFINISHED
        try:
            guess = next(guesses(self._puzzle, self._moves, Meter(self._budget), opened=True), None)
        except OutOfBudget:
            return Result.UNDECIDED
        return Result.WON_BY_GUESSING if guess else Result.WON_BY_LOGIC

    def answer(self) -> Record:
        """The game so far, as a line that `score` takes. It holds the layout."""
        moves = [list(move) for move in self._moves]
        return self._puzzle.record() | {"task": Task.PLAY.value, "answer": moves}
