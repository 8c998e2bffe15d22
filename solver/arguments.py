"""Checking what a caller hands to the library, with errors that name the cause."""

from collections.abc import Mapping, Sequence
from typing import Any

from solver.core.certification import Record
from solver.core.grid import cell_name
from solver.core.limits import Refusal
from solver.core.play import View
from solver.game import Game
from solver.games import game_of


def check_whole(**arguments: object) -> None:
    for name, value in arguments.items():
        if type(value) is not int or value < 1:
            raise Refusal(f"{name} must be a whole number from 1 up, not {value!r}")


def checked_record(record: object, budget: int) -> Record:
    check_whole(budget=budget)
    if not isinstance(record, Mapping):
        advice = ": parse JSON text with json.loads" if isinstance(record, str | bytes) else ""
        raise Refusal(f"a record is a dict, not a {type(record).__name__}{advice}")
    return dict(record)


def read_puzzle(record: object, budget: int) -> tuple[Game[Any], Any]:
    fields = checked_record(record, budget)
    game = game_of(fields)
    return game, game.complete(fields, budget)


def checked_view(game: Game[Any], puzzle: Any, rows: Sequence[str]) -> View:
    width, height = puzzle.size
    if (
        not isinstance(rows, list | tuple)
        or len(rows) != height
        or not all(isinstance(row, str) and len(row) == width for row in rows)
    ):
        raise Refusal(f"the view must be a list of {height} rows of {width} characters each")
    view = "".join(rows)
    for index, sign in enumerate(view):
        if sign not in game.rules.legend:
            place = cell_name(*divmod(index, width))
            raise Refusal(
                f"{place} of the view is {sign!r}: write one of {' '.join(game.rules.legend)}"
            )
    game.rules.check_view(puzzle, view)
    return view
