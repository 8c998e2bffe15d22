"""The part of a line that is worked out from the puzzle itself.

It may run in a worker process, which has no Django.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from puzzles.export.dialects import Dialect
from solver import explain
from solver.core.certification import Record
from solver.core.families import family_fields
from solver.core.limits import COMMAND_BUDGET, OutOfBudget, Refusal
from solver.core.play import Move
from solver.games import GAMES

STEPS_BUDGET = 100 * COMMAND_BUDGET
"""Words can cost more than the proof did, and every puzzle of an export must have them."""
STEP_TYPE = {
    **{"round": int, "view": [str], "technique": str, "patterns": [str]},
    **{"look": str, "reason": [str], "clues": [str]},
    "moves": [{"action": str, "row": int, "column": int}],
}

Listing = tuple[Any, Record]
"""A puzzle, and what the catalogue knows of it."""


@dataclass(frozen=True)
class LineWriter:
    kind: str
    dialect: Dialect
    columns: Sequence[str]

    def __call__(self, listings: Sequence[Listing]) -> str:
        return "".join(self.dialect.line(self.record(*each), self.columns) for each in listings)

    def record(self, puzzle: Any, known: Record) -> Record:
        game = GAMES[self.kind]
        record = known | game.exporting.spoiled(puzzle) | family_fields(game, puzzle)
        record["view"] = puzzle.size.rows(game.rules.start(puzzle))
        if "certificate" in self.columns:
            record["certificate"] = game.engine.certify(puzzle, COMMAND_BUDGET).certificate
        if "steps" in self.columns:
            try:
                steps = explain(puzzle.record(), budget=STEPS_BUDGET)
            except OutOfBudget:
                address = f"{known['series']}/{known['number']}"
                cause = "its steps pass the work budget: hide it, or export without --steps"
                raise Refusal(f"{address}: {cause}") from None
            record["steps"] = [_typed(step) for step in steps]
        return record


def _typed(step: Record) -> Record:
    """A table has no type for a list that mixes text and numbers, as a move does."""
    moves = [Move(*move)._asdict() for move in step["moves"]]
    return {key: step[key] for key in STEP_TYPE} | {"moves": moves}
