from typing import Any

from puzzles.formats import FoundPosition, read_positions
from puzzles.management import files
from solver.certification import Record, Verdict
from solver.limits import COMMAND_BUDGET, OutOfBudget
from solver.minesweeper.odds import analysis


class Command(files.Command):
    help = "Print one JSON line a Minesweeper position, with each cell's exact chance of a mine."

    def handle(self, **options: Any) -> None:
        self.answer_each(files.read_all(options["files"], read_positions), analysed)


def analysed(found: FoundPosition) -> Record:
    try:
        odds = analysis(found.position, COMMAND_BUDGET).record()
    except OutOfBudget:
        odds = {"consistent": None, "verdict": Verdict.UNDECIDED.value}
    return found.position.record() | odds
