"""Players to compare a model with. Each takes the steps within its reach, and otherwise guesses.

They are told what a model is told, and their answers are judged as a model's are.
"""

import re
from collections.abc import Callable
from enum import IntEnum
from random import Random

from solver.benchmark.episode import Episode, Observation
from solver.benchmark.questions import Question
from solver.benchmark.tasks import Task
from solver.colour_nonogram import techniques as colour
from solver.colour_nonogram.drills import moves_of
from solver.colour_nonogram.engine.grading import next_round
from solver.colour_nonogram.puzzle import ColourNonogram
from solver.colour_nonogram.rules import SETTLE
from solver.core.certification import Record
from solver.core.limits import OutOfBudget, Refusal
from solver.core.play import Move
from solver.games import game_of
from solver.minesweeper.engine.steps import simplest_steps
from solver.minesweeper.position import Position
from solver.minesweeper.rules import COVERED, FLAG, PLANT, REVEAL
from solver.nonogram.engine.bits import positions_in
from solver.nonogram.engine.board import board_of, set_marks, values_of
from solver.nonogram.engine.grading import solution
from solver.nonogram.engine.rounds import STALE, blank_desk, shortest_contradictions, study
from solver.nonogram.explain.hints import ACTIONS
from solver.nonogram.explain.naming import Line
from solver.nonogram.puzzle import OPEN, Nonogram
from solver.nonogram.techniques import CONTRADICTION, OVERLAP


class Baseline(IntEnum):
    """Each can take every step that those before it can."""

    RANDOM = 0
    COUNTING = 1
    PAIRS = 2
    SOLVER = 3


BASELINES = {baseline.name.lower(): baseline for baseline in Baseline}


def answer_of(baseline: Baseline, question: Question, seed: int, budget: int) -> object:
    """A baseline's answer, which depends on the seed and on no other question."""
    if question.game.slug not in _STEPS:
        raise Refusal(f"there are no baselines for a {question.game.slug}")
    player = _Player(baseline, Random(f"{seed} {question.id}"), budget)
    told, blank = question.record(), question.game.rules.blank(question.puzzle)[0]
    actions = [action.slug for action in question.drilling.actions_in(question.puzzle)]
    match question.task:
        case Task.SOLVE:
            return player.solve(told)
        case Task.MOVE:
            return list((player.steps(told) or [player.guess(told, blank, actions)])[0])
        case Task.PLAY:
            return player.play(Episode(question.puzzle.record(), budget=budget))


class _Player:
    def __init__(self, baseline: Baseline, rng: Random, budget: int) -> None:
        self.baseline, self.rng, self.budget = baseline, rng, budget

    def steps(self, told: Record) -> list[Move]:
        """The moves of the simplest steps on offer, if those are within reach."""
        if self.baseline is Baseline.RANDOM:
            return []
        try:
            return _STEPS[told["kind"]](told, self.baseline, self.budget)
        except OutOfBudget:
            return []

    def guess(self, told: Record | Observation, blank: str, actions: list[str]) -> Move:
        cells = [
            (row, column)
            for row, signs in enumerate(told["view"])
            for column, sign in enumerate(signs)
            if sign == blank or not sign.isprintable()
        ]
        return Move(self.rng.choice(actions), *self.rng.choice(cells))

    def solve(self, told: Record) -> list[str]:
        game, view = game_of(told), "".join(told["view"])
        puzzle, actions = game.read(told), _SETTLING[game.slug](told)
        while OPEN in view or not view.isprintable():
            now = told | {"view": puzzle.size.rows(view)}
            for move in self.steps(now) or [self.guess(now, OPEN, actions)]:
                view = game.rules.apply(puzzle, view, move)
        return list(puzzle.size.rows(view))

    def play(self, episode: Episode) -> object:
        while not episode.over:
            seen = {"kind": "minesweeper", **episode.observation}
            for move in self.steps(seen) or [self.guess(seen, COVERED, [REVEAL])]:
                if not episode.over:
                    episode.make(move)
        return episode.answer()["answer"]


def _minesweeper_steps(told: Record, baseline: Baseline, budget: int) -> list[Move]:
    """Counting takes one clue at a time, which may be the counter, and pairs takes two."""
    position = Position.from_record(told)
    size, view = position.size, position.view
    flags = [divmod(flag.start(), size.width) for flag in re.finditer(FLAG, view)]
    moves = (
        Move(action, *cell)
        for step in simplest_steps(size, view, position.mines, flags, budget)
        if baseline is Baseline.SOLVER or len(step.clues) + step.counter <= baseline
        for action, cells in ((REVEAL, step.safe), (PLANT, step.mines))
        for cell in cells
    )
    return list(dict.fromkeys(moves))


def _nonogram_steps(told: Record, baseline: Baseline, budget: int) -> list[Move]:
    """Counting goes up to overlaps. Two lines share at most a cell, so pairs is line logic."""
    puzzle, view = Nonogram.from_record(told), "".join(told["view"])
    board, desk = board_of(puzzle, budget), blank_desk(puzzle.size)
    set_marks(board, values_of(view))
    offers = [study(board, desk, line) for line in range(sum(puzzle.size))]
    if STALE in offers:
        return []
    hardest = OVERLAP if baseline is Baseline.COUNTING else CONTRADICTION - 1
    moves = [
        Move(ACTIONS[value], *Line.numbered(puzzle, line).cell(at))
        for line, technique in enumerate(offers)
        if technique <= hardest
        for value in (0, 1)
        for at in positions_in(desk.offered, line, value)
    ]
    if moves or baseline is not Baseline.SOLVER:
        return moves
    picture = values_of(solution(puzzle))
    refuted = desk.refuted[: shortest_contradictions(board, desk, picture)].tolist()
    return [Move(ACTIONS[picture[cell]], *divmod(cell, board.width)) for cell in refuted]


def _colour_steps(told: Record, baseline: Baseline, budget: int) -> list[Move]:
    """Counting goes up to overlaps, and pairs is line logic, with its notes."""
    puzzle = ColourNonogram.from_record(told)
    steps = next_round(puzzle, "".join(told["view"]), budget, probing=baseline is Baseline.SOLVER)
    if (
        steps
        and baseline is Baseline.COUNTING
        and colour.RANKS[steps[0]["technique"]] > colour.OVERLAP
    ):
        return []
    return [move for step in steps for move in moves_of(step)]


_SETTLING: dict[str, Callable[[Record], list[str]]] = {
    "nonogram": lambda told: list(ACTIONS),
    "colour-nonogram": lambda told: list(SETTLE[: len(told["colours"]) + 1]),
}
"""The action for each value of a cell, among which a player guesses."""
_STEPS: dict[str, Callable[[Record, Baseline, int], list[Move]]] = {
    "minesweeper": _minesweeper_steps,
    "nonogram": _nonogram_steps,
    "colour-nonogram": _colour_steps,
}
