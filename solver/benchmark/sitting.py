"""Having a baseline answer a whole set of puzzles, on as many cores as there are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from solver.benchmark.baselines import Baseline, answer_of
from solver.benchmark.marking import Mark, mark
from solver.benchmark.questions import Line, Question, questions_in
from solver.benchmark.tasks import Task
from solver.runtime.runners import Runner

CELLS_A_TASK = 2500
"""About how many cells a worker plays at a time. A job of one task starts no worker."""


@dataclass(frozen=True)
class Sitting:
    """One baseline's go at a set of puzzles."""

    baseline: Baseline
    seed: int
    task: Task | None
    every_round: bool
    budget: int

    def marks(self, lines: Iterable[Line], run: Runner) -> Iterator[list[Mark]]:
        """For each line in order, the marks of the questions that no earlier line asked."""
        seen: set[str] = set()
        for marked in chain.from_iterable(run(self._mark_each, _in_tasks(lines))):
            yield [each for name, each in marked.items() if name not in seen]
            seen.update(marked)

    def _mark_each(self, lines: list[Line]) -> list[dict[str, Mark]]:
        return [{asked.id: self._mark(asked) for asked in self._asked(line)} for line in lines]

    def _asked(self, line: Line) -> Iterator[Question]:
        return questions_in([line], self.task, self.every_round, self.budget)

    def _mark(self, asked: Question) -> Mark:
        return mark(asked, answer_of(self.baseline, asked, self.seed, self.budget), self.budget)


def _in_tasks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    task, cells = [], 0
    for line in lines:
        task.append(line)
        match line:
            case _, {"width": int(width), "height": int(height)}:
                cells += width * height
            case _:
                cells += CELLS_A_TASK // 10
        if cells >= CELLS_A_TASK:
            yield task
            task, cells = [], 0
    if task:
        yield task
