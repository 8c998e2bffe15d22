"""A drill of the catalogue: its position, whether a move answers it, and why."""

from collections import deque
from dataclasses import dataclass
from typing import Any, Self

from django.utils.functional import cached_property

from gallery.learn.ratings.topics import PATTERN, Topic, topics_named
from puzzles.catalogue import Entry, Shelf, find_series
from solver.core.certification import Certificate
from solver.core.drills import Action, Drilling, Round, Step, rounds_of
from solver.core.limits import WEB_BUDGET, Refusal
from solver.core.play import Hint, Move, View
from solver.core.sketch import Paint


@dataclass(frozen=True)
class Drill:
    entry: Entry
    certificate: Certificate
    round: Round

    @classmethod
    def all_of(cls, entry: Entry, budget: int = WEB_BUDGET) -> list[Self]:
        """One for each round, or none if the puzzle takes more than the budget."""
        certificate = entry.game.engine.certify(entry.puzzle, budget).certificate
        return [cls(entry, certificate, each) for each in rounds_of(_drilling(entry), certificate)]

    @classmethod
    def at(cls, address: str) -> Self | None:
        """The drill with an address, unless its puzzle has been hidden."""
        slug, number, round_number = address.rsplit("/", 2)
        series = find_series(slug)
        entry = Shelf(series).entry(int(number)) if series else None
        drills = cls.all_of(entry) if entry and not entry.hidden else []
        return next((each for each in drills if each.round.number == int(round_number)), None)

    @property
    def address(self) -> str:
        return f"{self.entry.address}/{self.round.number}"

    @property
    def drilling(self) -> Drilling[Any]:
        return _drilling(self.entry)

    @cached_property
    def view(self) -> View:
        game, puzzle = self.entry.game, self.entry.puzzle
        view = game.rules.start(puzzle)
        for step in self._earlier_steps:
            for move in self.drilling.moves_of(step):
                view = game.rules.apply(puzzle, view, move)
        return view

    @property
    def _earlier_steps(self) -> Certificate:
        return [step for step in self.certificate if step["round"] < self.round.number]

    def share_showing(self, topic: Topic) -> float:
        """What part of the steps on offer show a topic."""
        return sum(_shows(step, topic) for step in self.round.steps) / len(self.round.steps)

    @property
    def open_sign(self) -> str:
        """What a cell shows until it is settled."""
        return self.entry.game.rules.blank(self.entry.puzzle)[0]

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        """Those that have a button. A note is made with the button of what it denies."""
        actions = self.drilling.actions_in(self.entry.puzzle)
        notes = {action.denial for action in actions}
        return tuple(action for action in actions if action.slug not in notes)

    @property
    def paints(self) -> tuple[Paint, ...]:
        return self.entry.game.looks.paints(self.entry.puzzle)

    @property
    def takes_notes(self) -> bool:
        """Whether its steps only rule something out. Elsewhere a note would be too easy."""
        return self._is_note(next(iter(self.drilling.moves_of(self.round.steps[0]))))

    def _is_note(self, move: Move) -> bool:
        return any(move.action == action.denial for action in self.actions)

    def check(self, move: Move) -> None:
        """Raises Refusal at a move that is no answer, right or wrong."""
        game, puzzle = self.entry.game, self.entry.puzzle
        sign = self.view[move.index_in(puzzle.size)]
        if sign != self.open_sign and not game.looks.ruled_out(sign):
            raise Refusal("That cell is settled already")
        if self._is_note(move) and not self.takes_notes:
            raise Refusal("A cell can be settled here, so a note is not enough")
        if game.rules.apply(puzzle, self.view, move) == self.view:
            raise Refusal("That is noted already")

    def is_right(self, move: Move) -> bool:
        """Raises OutOfBudget."""
        technique = self.round.steps[0]["technique"]
        return self.drilling.is_provable(self.entry.puzzle, self.view, move, technique, WEB_BUDGET)

    def is_true(self, move: Move) -> bool:
        """Whether a move agrees with the solution, proved or not."""
        game, puzzle = self.entry.game, self.entry.puzzle
        index = move.index_in(puzzle.size)
        mark = game.rules.apply(puzzle, self.view, move)[index]
        return game.rules.agrees(mark, game.rules.solution(puzzle)[index])

    def step_for(self, move: Move | None, topic: Topic | None) -> Step:
        """The step to explain: one about the move's cell if there is one, and about the topic."""

        def fit(step: Step) -> tuple[bool, bool]:
            cells = (each[1:] for each in self.drilling.moves_of(step))
            return bool(move and move[1:] in cells), bool(topic and _shows(step, topic))

        return max(self.round.steps, key=fit)

    def topics_in(self, step: Step) -> list[Topic]:
        return topics_named(self.entry.game, [step["technique"]], step.get("patterns", ()))

    def reason_for(self, step: Step) -> Hint:
        """Raises OutOfBudget."""
        game, steps = self.entry.game, [*self._earlier_steps, step]
        return deque(game.explaining.walkthrough(self.entry.puzzle, steps, WEB_BUDGET), maxlen=1)[0]


def _drilling(entry: Entry) -> Drilling[Any]:
    assert entry.game.drilling, "drills are asked only of a game that has them"
    return entry.game.drilling


def _shows(step: Step, topic: Topic) -> bool:
    slugs = step.get("patterns", ()) if topic.family == PATTERN else [step["technique"]]
    return topic.slug in slugs
