"""The questions that a puzzle's record asks."""

import reprlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Any

from solver.arguments import checked_record, checked_view, read_puzzle
from solver.benchmark.tasks import WHOLE_PUZZLE, Task
from solver.core.certification import Certificate, Record
from solver.core.drills import Drilling, rounds_of
from solver.core.grid import cell_name
from solver.core.limits import OutOfBudget, Refusal
from solver.core.play import Outcome, View
from solver.core.profile import Grade, tags_in
from solver.game import Game
from solver.generation.vetting import NotNoGuess

Line = tuple[str, object]
"""A place in the input, and the record that stands there or the Refusal that reading it met."""

ADDRESS_KEYS = ("series", "number")


@dataclass(frozen=True)
class Question:
    task: Task
    game: Game[Any]
    puzzle: Any
    view: View
    solution: View
    address: Record
    """The puzzle's `series` and `number`, where its record has them."""
    grade: Grade
    difficulty: int
    techniques: tuple[str, ...]
    """Those of the puzzle or, where a move is asked for, that of the simplest step on offer."""

    @cached_property
    def id(self) -> str:
        """The same wherever this question is asked, however its record is written."""
        start = self.game.rules.start(self.puzzle)
        parts = (self.task, self.game.slug, self.puzzle.size, self.solution, start, self.view)
        return sha256(" ".join(map(str, parts)).encode()).hexdigest()[:16]

    @property
    def drilling(self) -> Drilling[Any]:
        """The game's account of single moves: which there are, and when one is proved."""
        if self.game.drilling is None:
            raise Refusal(f"the task move does not apply to a {self.game.slug}")
        return self.game.drilling

    def record(self) -> Record:
        """All that whoever answers may be told."""
        return {
            "question": self.id,
            "task": self.task.value,
            **self.address,
            **self.game.unspoiled(self.puzzle),
            "view": self.puzzle.size.rows(self.view),
            **({"notes": notes} if (notes := self._notes()) else {}),
        }

    def _notes(self) -> dict[str, str]:
        """In words, what the view shows by a sign that cannot be read, by the name of its cell."""
        return {
            cell_name(*divmod(index, self.puzzle.size.width)): self.game.rules.legend[sign]
            for index, sign in enumerate(self.view)
            if not sign.isprintable()
        }


def record_of(content: object, budget: int) -> Record:
    """What a line holds, with its task in lower case."""
    if isinstance(content, Refusal):
        raise content
    fields = checked_record(content, budget)
    return fields | {"task": str(fields["task"]).strip().lower()} if "task" in fields else fields


def task_named(name: object) -> Task:
    if name not in list(Task):
        raise Refusal(f"{reprlib.repr(name)} is not a task: choose {', '.join(Task)}")
    return Task(str(name))


def questions_in(
    lines: Iterable[Line], task: Task | None, every_round: bool, budget: int
) -> Iterator[Question]:
    """The questions of a set of puzzles, each once. A bad puzzle spoils the set, and is refused."""
    seen: set[str] = set()
    for place, content in lines:
        try:
            questions = questions_of(record_of(content, budget), task, every_round, budget)
        except Refusal as refusal:
            raise Refusal(f"{place}: {refusal}") from refusal
        for question in questions:
            if question.id not in seen:
                seen.add(question.id)
                yield question


def questions_of(
    record: Record, task: Task | None, every_round: bool, budget: int
) -> list[Question]:
    """One question or, with `every_round`, a move at each round of the puzzle's certificate.

    The grade is worked out, and never taken from the record.
    """
    game, puzzle = read_puzzle(record, budget)
    task = _task_for(game, Task.MOVE if every_round else task or record.get("task"))
    certify = game.engine.certify if every_round else game.engine.grade or game.engine.certify
    certified = certify(puzzle, budget)
    if certified.profile is None:
        raise NotNoGuess(certified)
    whole = Question(
        task=task,
        game=game,
        puzzle=puzzle,
        view=game.rules.start(puzzle),
        solution=game.rules.solution(puzzle),
        address={key: record[key] for key in ADDRESS_KEYS if key in record},
        grade=certified.profile.grade,
        difficulty=certified.difficulty,
        techniques=tuple(
            tag.slug for tag in tags_in(certified.profile.techniques, game.techniques)
        ),
    )
    if task is not Task.MOVE:
        return [whole]
    if every_round:
        views = list(_views_before_rounds(whole, certified.certificate))
    else:
        views = [_given_view(whole, record["view"]) if "view" in record else whole.view]
    return [_at(whole, view, budget) for view in views]


def _task_for(game: Game[Any], name: object) -> Task:
    task = task_named(name or WHOLE_PUZZLE.get(game.slug, Task.MOVE))
    if not (game.drilling if task is Task.MOVE else task is WHOLE_PUZZLE.get(game.slug)):
        raise Refusal(f"the task {task} does not apply to a {game.slug}")
    return task


def _views_before_rounds(whole: Question, certificate: Certificate) -> Iterator[View]:
    game, view = whole.game, whole.view
    for each in rounds_of(whole.drilling, certificate):
        # A nonogram is won before its last crosses are made.
        if game.rules.outcome(whole.puzzle, view) is Outcome.PLAYING:
            yield view
        for step in each.steps:
            for move in whole.drilling.moves_of(step):
                view = game.rules.apply(whole.puzzle, view, move)


def _given_view(whole: Question, rows: Any) -> View:
    game, puzzle = whole.game, whole.puzzle
    view = checked_view(game, puzzle, rows)
    for index, (sign, blank, true) in enumerate(
        zip(view, game.rules.blank(puzzle), whole.solution, strict=True)
    ):
        if sign != blank and not game.rules.agrees(sign, true):
            place = cell_name(*divmod(index, puzzle.size.width))
            raise Refusal(f"{place} of the view is {sign!r}, which is a mistake")
    return view


def _at(whole: Question, view: View, budget: int) -> Question:
    """The question of a move from a view."""
    try:
        hint = whole.game.explaining.hint(whole.puzzle, view, budget)
    except OutOfBudget:
        raise Refusal("the work budget ran out before a step was found in the view") from None
    if hint is None or hint.technique is None:
        raise Refusal("the view has no step on offer")
    return replace(whole, view=view, techniques=(hint.technique,))
