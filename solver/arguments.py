"""Checking what a caller hands to the library, with errors that name the cause."""

from collections.abc import Mapping, Sequence
from typing import Any

from solver.core.certification import Record
from solver.core.grid import cell_name
from solver.core.limits import Refusal
from solver.core.play import View
from solver.game import Game
from solver.games import game_of
from solver.nonogram.puzzle import Nonogram

_NUMBERS = ("width", "height", "mines", "start", "row_clues", "column_clues")


def check_whole(**arguments: object) -> None:
    for name, value in arguments.items():
        if type(value) is not int or value < 1:
            raise Refusal(f"{name} must be a whole number from 1 up, not {value!r}")


def checked_record(record: object, budget: int) -> Record:
    check_whole(budget=budget)
    if not isinstance(record, Mapping):
        advice = ": parse JSON text with json.loads" if isinstance(record, str | bytes) else ""
        raise Refusal(f"a record is a dict, not a {type(record).__name__}{advice}")
    return standard_record(record)


def standard_record(record: Mapping[str, Any]) -> Record:
    """A record as the games read it, from any of the ways in which programs write one.

    Data frames add nulls and write 5 as 5.0, and many give a nonogram as just two lists of clues.
    """
    fields = {
        key if "kind" in record else str(key).lower(): _whole(value) if key in _NUMBERS else value
        for key, value in record.items()
        if value is not None
    }
    if isinstance(kind := fields.get("kind"), str):
        fields["kind"] = kind.strip().lower()
    clues = fields["clues"] if isinstance(fields.get("clues"), dict) else fields
    if kind is None and clues.keys() >= {"rows", "columns"}:
        rows, columns = _whole(clues["rows"]), _whole(clues["columns"])
        if not (isinstance(rows, list) and isinstance(columns, list)):
            raise Refusal('without a "kind", "rows" and "columns" must be lists of clues')
        size = {"width": len(columns), "height": len(rows)}
        puzzle = Nonogram.from_record(size | fields | {"row_clues": rows, "column_clues": columns})
        check_inferred(puzzle, 'as "rows" and "columns" of clues')
        fields |= puzzle.record()
    return fields


def _whole(value: Any, depth: int = 3) -> Any:
    if isinstance(value, list) and depth:
        return [_whole(each, depth - 1) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def check_inferred(puzzle: Nonogram, how: str) -> None:
    """Refuse clues that cannot belong together, where their size or order had to be inferred.

    The inference is then likelier to be wrong than the puzzle, so it must not get a verdict.
    """
    across, down = puzzle.filled, sum(map(sum, puzzle.column_clues))
    if across != down:
        raise Refusal(f"read {how}, the rows fill {across} cells and the columns fill {down}")
    for clues, room in zip((puzzle.row_clues, puzzle.column_clues), puzzle.size, strict=True):
        for clue in clues:
            if sum(clue) + len(clue) - 1 > room:
                blocks = " ".join(map(str, clue))
                raise Refusal(f"read {how}, the clue {blocks} is too long for a {puzzle.size} grid")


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
