import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from puzzles.atomic_files import replacing
from puzzles.formats import Fault
from puzzles.management import base
from puzzles.management.files import json_line
from puzzles.progress_bar import counted
from puzzles.scoring.reading import lines_of
from puzzles.scoring.tables import tables
from solver.benchmark.baselines import BASELINES
from solver.benchmark.marking import Mark, marks_against, marks_alone
from solver.benchmark.questions import Question, questions_in
from solver.benchmark.report import chosen_task, report
from solver.benchmark.sitting import Sitting
from solver.benchmark.tasks import Result, Task
from solver.core.certification import Record
from solver.core.limits import COMMAND_BUDGET
from solver.runtime.runners import on_cores

MOST_STRAYS_NAMED = 3


class Command(base.Command):
    help = "Score a file of answers, or a baseline, by grade, difficulty and technique."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="answers, one a line; - is standard input")
        mode = parser.add_mutually_exclusive_group()
        mode.add_argument("--puzzles", metavar="FILE", help="count all of these, answered or not")
        mode.add_argument("--baseline", choices=BASELINES, help="have it answer FILE's puzzles")
        mode.add_argument(
            "--questions", action="store_true", help="print FILE's puzzles as a model may see them"
        )
        parser.add_argument(
            "--task",
            choices=[task.value for task in Task],
            help="default: solve for a nonogram, and play for Minesweeper",
        )
        parser.add_argument(
            "--every-round", action="store_true", help="ask for a move at each round of each proof"
        )
        parser.add_argument("--seed", type=int, default=0, help="of a baseline's guesses")
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument("--details", metavar="FILE", type=Path, help="write each result here")
        base.add_jobs(parser)

    def handle(self, **options: Any) -> None:
        check_files(options)
        if options["questions"]:
            for question in questions_of_file(options["file"], options):
                self.stdout.write(json_line(question.record()))
            return
        if options["baseline"]:
            marks: Iterable[Mark] = marks_of_baseline(options)
        else:
            marks = tqdm(marks_of(options), "Scoring", unit="", delay=2, leave=False, disable=None)
        if options["details"]:
            marks = written(marks, options["details"])
        figures = report(marks, counts_omitted=bool(options["puzzles"] or options["baseline"]))
        for complaint in complaints(figures["faults"]):
            self.stderr.write(complaint, str)
        if not figures["scores"]:
            raise CommandError(f"{options['file']}: no line could be scored")
        self.stdout.write(json.dumps(figures) if options["json"] else tables(figures))


def complaints(faults: list[Record]) -> Iterator[str]:
    """A line for each fault. Stray answers mostly come by the thousand, from one wrong option."""
    strays = 0
    for fault in faults:
        is_stray = fault["result"] == Result.STRAY.value
        strays += is_stray
        if not is_stray or strays <= MOST_STRAYS_NAMED:
            yield str(Fault(fault["place"], "{result}: {cause}".format(**fault)))
    if strays > MOST_STRAYS_NAMED:
        yield f"{strays:,} answers are stray. Give the --task and --every-round of the questions."


def check_files(options: dict[str, Any]) -> None:
    names = [options["file"], options["puzzles"]]
    if names == ["-", "-"]:
        raise CommandError("the answers and the puzzles cannot both be standard input")
    inputs = [Path(name).resolve() for name in names if name]
    if options["details"] and options["details"].resolve() in inputs:
        raise CommandError(f"--details would overwrite {options['details']}, which is being read")


def questions_of_file(name: str, options: dict[str, Any]) -> Iterator[Question]:
    task = chosen_task(options["task"], options["every_round"])
    return questions_in(lines_of(name), task, options["every_round"], COMMAND_BUDGET)


def marks_of_baseline(options: dict[str, Any]) -> Iterator[Mark]:
    name, every_round = options["file"], options["every_round"]
    task, baseline = chosen_task(options["task"], every_round), BASELINES[options["baseline"]]
    sitting = Sitting(baseline, options["seed"], task, every_round, COMMAND_BUDGET)
    # A pipe can be read only once, so its total is not known.
    total = sum(1 for _ in lines_of(name)) if name != "-" and Path(name).is_file() else None
    with on_cores(options["jobs"]) as run:
        for marks in counted(sitting.marks(lines_of(name), run), "Scoring", total):
            yield from marks


def marks_of(options: dict[str, Any]) -> Iterator[Mark]:
    task = chosen_task(options["task"], options["every_round"])
    answers = lines_of(options["file"])
    if options["puzzles"]:
        questions = questions_of_file(options["puzzles"], options)
        return marks_against(answers, questions, task, COMMAND_BUDGET)
    if options["every_round"]:
        raise CommandError("--every-round needs --puzzles, --baseline or --questions")
    return marks_alone(answers, task, COMMAND_BUDGET)


def written(marks: Iterable[Mark], path: Path) -> Iterator[Mark]:
    with replacing(path) as file:
        for each in marks:
            # A malformed answer from Parquet may be of a type that JSON lacks.
            file.write(json.dumps(each.record(), default=repr).encode() + b"\n")
            yield each
