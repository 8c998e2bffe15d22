from typing import Any

from puzzles.formats import Found, read_puzzles
from puzzles.management import files
from solver import Record, certify
from solver.limits import COMMAND_BUDGET


class Command(files.Command):
    help = "Print one JSON line a puzzle, with its verdict and any grade and certificate."

    def handle(self, **options: Any) -> None:
        self.answer_each(files.read_all(options["files"], read_puzzles), certified)


def certified(found: Found) -> Record:
    return certify(found.record | found.credit.fields(), budget=COMMAND_BUDGET)
