from typing import Any

from puzzles.formats import Found, read_puzzles
from puzzles.management import files
from solver.certification import Record
from solver.games import game_of
from solver.limits import COMMAND_BUDGET
from solver.vetting import graded


class Command(files.Command):
    help = "Print one JSON line a puzzle, with its verdict and any grade and certificate."

    def handle(self, **options: Any) -> None:
        self.answer_each(files.read_all(options["files"], read_puzzles), certified)


def certified(found: Found) -> Record:
    game = game_of(found.record)
    puzzle = game.complete(found.record, COMMAND_BUDGET)
    result = game.certify(puzzle, COMMAND_BUDGET)
    record: Record = found.record | puzzle.record() | found.credit.fields()
    if result.profile:
        return record | graded(game, result.profile) | {"certificate": result.certificate}
    record["verdict"] = result.verdict.value
    if result.stuck:
        record["stuck"] = puzzle.size.rows(result.stuck)
    if result.solutions:
        record["solutions"] = [puzzle.size.rows(view) for view in result.solutions]
    return record
