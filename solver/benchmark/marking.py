"""Pairing answers with questions, so that each question is marked exactly once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from solver.arguments import checked_view
from solver.benchmark.judges import judge
from solver.benchmark.questions import ADDRESS_KEYS, Line, Question, questions_of, record_of
from solver.benchmark.tasks import Result, Task
from solver.core.certification import Record
from solver.core.limits import Refusal


@dataclass(frozen=True)
class Mark:
    """What became of an answer, or of a question that had none."""

    result: Result
    question: Question | None = None
    answer: object = None
    place: str = ""
    cause: str = ""
    """What is wrong with the line, if anything is."""
    counts: bool = True
    """Whether it is one of the questions over which the score is taken."""

    def record(self) -> Record:
        found = {"answer": self.answer, "result": self.result.value}
        if question := self.question:
            grading = {"grade": question.grade.slug, "difficulty": question.difficulty}
            found = question.record() | grading | {"techniques": list(question.techniques)} | found
        return found | ({"place": self.place, "cause": self.cause} if self.cause else {})


def mark(question: Question, answer: object, budget: int, place: str = "") -> Mark:
    if answer is None:
        return Mark(Result.UNANSWERED, question, None, place, 'the line has no "answer"')
    try:
        return Mark(judge(question, answer, budget), question, answer)
    except Refusal as refusal:
        return Mark(Result.MALFORMED, question, answer, place, str(refusal))


def marks_alone(lines: Iterable[Line], task: Task | None, budget: int) -> Iterator[Mark]:
    """Mark answers that carry their own puzzles. A line that cannot be read counts as a failure."""

    def find(record: Record) -> Question:
        try:
            return questions_of(record, task, False, budget)[0]
        except Refusal as refusal:
            if "question" in record or ("number" in record and "kind" not in record):
                advice = "an answer that only names its puzzle needs the file of puzzles too"
                raise Refusal(f"{refusal}: {advice}") from refusal
            raise

    return _marks(lines, find, budget, faults_count=True)


def marks_against(
    lines: Iterable[Line], questions: Iterable[Question], task: Task | None, budget: int
) -> Iterator[Mark]:
    """Mark answers to a set of questions, all of which count, answered or not."""
    asked = _Asked(questions, task, budget)
    unanswered = dict(asked.by_id)
    for each in _marks(lines, asked.find, budget, faults_count=False):
        if each.question:
            unanswered.pop(each.question.id, None)
        yield each
    for question in unanswered.values():
        yield Mark(Result.UNANSWERED, question)


def _marks(
    lines: Iterable[Line],
    find: Callable[[Record], Question | None],
    budget: int,
    *,
    faults_count: bool,
) -> Iterator[Mark]:
    answered: dict[str, str] = {}
    for place, content in lines:
        try:
            record = record_of(content, budget)
            question = find(record)
        except Refusal as refusal:
            yield Mark(Result.MALFORMED, place=place, cause=str(refusal), counts=faults_count)
            continue
        answer = record.get("answer")
        if question is None:
            cause = "it answers no question that these puzzles and this task ask"
            yield Mark(Result.STRAY, None, answer, place, cause, counts=False)
        elif first := answered.get(question.id):
            cause = f"only the first answer to a question counts, which is at {first}"
            yield Mark(Result.REPEATED, question, answer, place, cause, counts=False)
        else:
            answered[question.id] = place
            yield mark(question, answer, budget, place)


class _Asked:
    """A set of questions, and the three ways in which an answer can name one."""

    def __init__(self, questions: Iterable[Question], task: Task | None, budget: int) -> None:
        self._task, self._budget = task, budget
        self.by_id = {question.id: question for question in questions}
        self._by_address = defaultdict[str | None, list[Question]](list)
        for question in self.by_id.values():
            self._by_address[_address(question.address)].append(question)

    def find(self, record: Record) -> Question | None:
        if "question" in record:
            return self.by_id.get(str(record["question"]))
        if (address := _address(record)) and address in self._by_address:
            return _at_view(self._by_address[address], record.get("view"))
        if address and "kind" not in record:
            return None
        if "kind" not in record:
            raise Refusal('an answer needs "question", or "series" and "number", or its puzzle')
        return self.by_id.get(questions_of(record, self._task, False, self._budget)[0].id)


def _address(record: Record) -> str | None:
    parts = [str(record[key]) for key in ADDRESS_KEYS if key in record]
    return "/".join(parts) if len(parts) == len(ADDRESS_KEYS) else None


def _at_view(questions: list[Question], rows: list[str] | None) -> Question | None:
    """Which of one puzzle's questions is meant. Only a move's depends on the view."""
    first = questions[0]
    if first.task is not Task.MOVE or rows is None:
        return first
    view = checked_view(first.game, first.puzzle, rows)
    return next((question for question in questions if question.view == view), None)
