"""Adding marks up into scores, by grade, difficulty, technique and start."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from solver.arguments import check_whole
from solver.benchmark.marking import Mark, marks_against, marks_alone
from solver.benchmark.overlap import NEW, NOTE, SEEN, start_of
from solver.benchmark.questions import Line, Question, questions_in, task_named
from solver.benchmark.tasks import RESULTS, Result, Task
from solver.core.certification import Record
from solver.core.limits import COMMAND_BUDGET, Refusal
from solver.core.profile import Grade
from solver.game import Game

BAND = 10
"""How many points of difficulty share a row."""
FAILURES = (Result.UNDECIDED, Result.MALFORMED, Result.UNANSWERED)
"""What any task's question can come to, short of being judged."""

Results = Counter[Result]


def score(
    answers: Iterable[Mapping[str, Any]],
    puzzles: Iterable[Mapping[str, Any]] | None = None,
    *,
    task: str | None = None,
    every_round: bool = False,
    budget: int = COMMAND_BUDGET,
) -> Record:
    """The report of the `score` command. Each of `puzzles` counts, whether answered or not."""
    check_whole(budget=budget)
    chosen = chosen_task(task, every_round)
    lines = _numbered("answer", answers)
    if puzzles is not None:
        questions = questions_in(_numbered("puzzle", puzzles), chosen, every_round, budget)
        return report(marks_against(lines, questions, chosen, budget))
    if every_round:
        raise Refusal("every round is asked of a set of puzzles, and none was given")
    return report(marks_alone(lines, chosen, budget), counts_omitted=False)


def chosen_task(name: str | None, every_round: bool) -> Task | None:
    """The task that the options ask for, or None if they leave it to each record."""
    task = None if name is None else task_named(name)
    if every_round and task not in (None, Task.MOVE):
        raise Refusal(f"only a move can be asked for at every round, and the task is {task}")
    return Task.MOVE if every_round else task


def _numbered(noun: str, records: Iterable[object]) -> Iterator[Line]:
    if isinstance(records, Mapping | str | bytes):
        raise Refusal(f"the {noun}s are a list of records, not a {type(records).__name__}")
    return ((f"{noun} {number}", record) for number, record in enumerate(records, 1))


def report(marks: Iterable[Mark], *, counts_omitted: bool = True) -> Record:
    """A table of `scores` for each game and task, the lines `ignored`, and all the `faults`.

    `counts_omitted` says whether the marks cover a whole set of questions, answered or not.
    """
    tables: dict[tuple[str, Task], _Table] = {}
    ignored, faults = Counter[str](), []
    # A line too broken to tell its task counts against that of its nearest neighbour.
    table, unplaced = None, Results()
    for mark in marks:
        if mark.cause:
            faults.append({"place": mark.place, "result": mark.result.value, "cause": mark.cause})
        if not mark.counts:
            ignored[mark.result.value] += 1
        elif question := mark.question:
            key = (question.game.slug, question.task)
            table = tables[key] = tables.get(key) or _Table(question.game, question.task)
            table.add(question, mark.result)
        else:
            unplaced[mark.result] += 1
        if table and unplaced:
            table.total += unplaced
            unplaced.clear()
    ignored.update({result.value: count for result, count in unplaced.items()})
    scores = [each.record() | {"counts_omitted": counts_omitted} for each in tables.values()]
    return {"scores": scores, "ignored": dict(ignored), "faults": faults}


class _Table:
    """The results of one task in one game."""

    def __init__(self, game: Game[Any], task: Task) -> None:
        self.game, self.task = game, task
        self.total = Results()
        self.by_grade = defaultdict[Grade, Results](Counter)
        self.by_band = defaultdict[int, Results](Counter)
        self.by_technique = defaultdict[str, Results](Counter)
        self.by_start = defaultdict[str, Results](Counter)

    def add(self, question: Question, result: Result) -> None:
        self.total[result] += 1
        self.by_grade[question.grade][result] += 1
        self.by_band[(question.difficulty - 1) // BAND][result] += 1
        for technique in question.techniques:
            self.by_technique[technique][result] += 1
        if start := start_of(question):
            self.by_start[start][result] += 1

    def record(self) -> Record:
        return {
            "kind": self.game.slug,
            "task": self.task.value,
            "total": self._row(self.total),
            "by_grade": {
                grade.slug: self._row(results) for grade, results in sorted(self.by_grade.items())
            },
            "by_difficulty": {
                f"{band * BAND + 1}-{(band + 1) * BAND}": self._row(results)
                for band, results in sorted(self.by_band.items())
            },
            "by_technique": {
                tag.slug: self._row(self.by_technique[tag.slug])
                for tag in self.game.techniques
                if tag.slug in self.by_technique
            },
            "by_start": {
                start: self._row(self.by_start[start])
                for start in (NEW, SEEN)
                if start in self.by_start
            },
            "note": NOTE if self.by_start else "",
        }

    def _row(self, results: Results) -> Record:
        earned = RESULTS[self.task]
        return {
            "count": results.total(),
            "score": results[earned[0]] / results.total(),
            "results": {result.value: results[result] for result in earned + FAILURES},
        }
