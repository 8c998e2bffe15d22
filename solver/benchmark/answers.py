"""Reading moves and pictures as a model or a program writes them."""

import re
import reprlib
from collections.abc import Sequence
from numbers import Integral
from typing import TypeGuard

from solver.core.grid import Size, column_name
from solver.core.limits import MAX_SIDE, Refusal
from solver.core.phrases import listed
from solver.core.play import Move, View
from solver.nonogram.puzzle import EMPTY, OPEN

_MOVE_IN_WORDS = re.compile(
    r"\s*([a-z]+(?:-[0-9]+)?)\s+([a-z]{1,2})([0-9]{1,3})\s*", re.I | re.ASCII
)
_COLUMNS = {column_name(column): column for column in range(MAX_SIDE)}
_BLANKS = {".": EMPTY, "x": EMPTY, "0": EMPTY, "?": OPEN}


def read_move(written: object, size: Size, actions: Sequence[str]) -> Move:
    """A move from `"reveal C2"`, `["reveal", 1, 2]`, or an object with the fields of a Move."""
    match written:
        case str() if (words := _MOVE_IN_WORDS.fullmatch(written)) and words[2].upper() in _COLUMNS:
            move = Move(words[1].lower(), int(words[3]) - 1, _COLUMNS[words[2].upper()])
        case [str(action), row, column] | {"action": str(action), "row": row, "column": column} if (
            _is_whole(row) and _is_whole(column)
        ):
            move = Move(action.lower(), int(row), int(column))
        case _:
            forms = f'["{actions[0]}", row, column] or "{actions[0]} B2"'
            raise Refusal(f"{reprlib.repr(written)} is not a move: write {forms}")
    if move.action not in actions:
        raise Refusal(f"{reprlib.repr(move.action)} is not an action: choose {', '.join(actions)}")
    if not size.holds(move.row, move.column):
        raise Refusal(f"{reprlib.repr(written)} is off the {size} board")
    return move


def _is_whole(value: object) -> TypeGuard[Integral]:
    """Numpy's integers count, since a model's choice of cell is often one."""
    return isinstance(value, (int, Integral)) and not isinstance(value, bool)


def read_picture(written: object, size: Size, paints: Sequence[str]) -> View:
    """A nonogram's view from its rows: strings, lists of numbers, or one string with line ends.

    A painted cell is one of `paints`, or its number from 1.
    """
    rows = written.split() if isinstance(written, str) else written
    if not isinstance(rows, list | tuple):
        advice = f'write rows such as "{paints[0]}..{paints[-1]}."'
        raise Refusal(f"{reprlib.repr(written)} is not a picture: {advice}")
    if len(rows) != size.height:
        raise Refusal(f"the picture should have {size.height} rows, and has {len(rows)}")
    return "".join(_read_row(row, number, size.width, paints) for number, row in enumerate(rows, 1))


def _read_row(row: object, number: int, width: int, paints: Sequence[str]) -> str:
    if not isinstance(row, str | list | tuple) or len(row) != width:
        raise Refusal(f"row {number} of the picture must have {width} cells")
    signs = _BLANKS | {key: sign for n, sign in enumerate(paints, 1) for key in (sign, str(n))}
    for cell in row:
        if not isinstance(cell, str | int) or str(cell) not in signs:
            found, choices = reprlib.repr(cell), listed((f'"{s}"' for s in (*paints, ".")), "or")
            raise Refusal(f"row {number} of the picture has {found}: write {choices} for a cell")
    return "".join(signs[str(cell)] for cell in row)
