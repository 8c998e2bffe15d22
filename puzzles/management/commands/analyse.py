from typing import Any

from puzzles.formats import FoundPosition, read_positions
from puzzles.management import files
from solver import Record, analyse
from solver.core.limits import COMMAND_BUDGET


class Command(files.Command):
    help = "Print one JSON line a Minesweeper position, with each cell's exact chance of a mine."

    def handle(self, **options: Any) -> None:
        self.answer_each(files.read_all(options["files"], read_positions), analysed)


def analysed(found: FoundPosition) -> Record:
    return analyse(found.position.record(), budget=COMMAND_BUDGET)
