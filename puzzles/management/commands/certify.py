from typing import Any

from puzzles.formats import Found
from puzzles.management import files
from solver import Record, certify
from solver.core.limits import COMMAND_BUDGET


class Command(files.PuzzlesCommand):
    help = "Print one JSON line a puzzle, with its verdict and any grade and certificate."

    def handle(self, **options: Any) -> None:
        self.answer_each(self.puzzles_in(options), self.answer)

    def answer(self, found: Found) -> Record:
        if found.assumed:
            self.stderr.write(f"{found.place}: {found.assumed}", str)
        return certified(found)


def certified(found: Found) -> Record:
    return certify(found.record | found.credit.fields(), budget=COMMAND_BUDGET)
