"""How a move turns one view of a colour nonogram into the next.

A cell shows the set of values that it may still have, where bit v stands for value v. With all
of them it is open, and with one it is painted or crossed out. Any other set is a *note*: the
character NOTES plus the set of the values that are ruled out. Notes fill Unicode's last two
planes, which are for private use.
"""

from solver.colour_nonogram.puzzle import SIGNS, ColourNonogram
from solver.core.limits import Refusal
from solver.core.palette import LETTERS
from solver.core.phrases import listed
from solver.core.play import Move, Outcome, View
from solver.nonogram.puzzle import EMPTY, OPEN
from solver.nonogram.rules import CLEAR, CROSS

NOTES = 0xF0000

SETTLE = (CROSS, *(f"paint-{colour}" for colour in range(1, len(SIGNS))))
"""The action that gives a cell each value."""
RULE_OUT = tuple(f"not-{value}" for value in range(len(SIGNS)))
"""The action that takes each value from a cell. A cell's last value stays."""
KEPT_BY = {action: 1 << value for value, action in enumerate(SETTLE)}
KEPT_BY |= {action: ~(1 << value) for value, action in enumerate(RULE_OUT)}
"""The values that each of those actions leaves possible."""


def all_values(puzzle: ColourNonogram) -> int:
    return (2 << len(puzzle.colours)) - 1


def members(values: int) -> list[int]:
    return [value for value in range(values.bit_length()) if values >> value & 1]


def values_at(sign: str, everything: int) -> int:
    if sign in SIGNS:
        return 1 << SIGNS.index(sign)
    return everything if sign == OPEN else everything ^ ord(sign) - NOTES


def sign_for(values: int, everything: int) -> str:
    if values.bit_count() == 1:
        return SIGNS[values.bit_length() - 1]
    return OPEN if values == everything else chr(NOTES + (everything ^ values))


def start(puzzle: ColourNonogram) -> View:
    return OPEN * puzzle.size.area


def apply(puzzle: ColourNonogram, view: View, move: Move) -> View:
    index, count = move.index_in(puzzle.size), len(puzzle.colours) + 1
    values = everything = all_values(puzzle)
    if move.action in SETTLE[:count]:
        values = KEPT_BY[move.action]
    elif move.action in RULE_OUT[:count]:
        before = values_at(view[index], everything)
        values = before & KEPT_BY[move.action] or before
    elif move.action != CLEAR:
        raise Refusal(f"{move.action!r} is not a move in a nonogram of {count - 1} colours")
    return view[:index] + sign_for(values, everything) + view[index + 1 :]


def outcome(puzzle: ColourNonogram, view: View) -> Outcome:
    """Won once the painted cells spell every clue, whatever is crossed out or noted."""
    is_full = sum(map(view.count, LETTERS[: len(puzzle.colours)])) == puzzle.filled
    if is_full and ColourNonogram.from_picture(puzzle.size, view, puzzle.colours) == puzzle:
        return Outcome.WON
    return Outcome.PLAYING


def agrees(mark: str, true: str) -> bool:
    return bool(values_at(mark, -1) & values_at(true, -1))


def check_view(puzzle: ColourNonogram, view: View) -> None:
    everything = all_values(puzzle)
    if len(view) != puzzle.size.area:
        raise Refusal(f"that is not a view of a {puzzle.size} nonogram")
    for sign in sorted(set(view)):
        values = values_at(sign, everything) if sign in LEGEND else 0
        if not 0 < values <= everything or sign != sign_for(values, everything):
            raise Refusal(f"{sign!r} is not a mark in a nonogram of {len(puzzle.colours)} colours")


class _Legend(dict[str, str]):
    """There are too many notes to list, so each is named when it is looked up."""

    def __contains__(self, sign: object) -> bool:
        is_note = isinstance(sign, str) and len(sign) == 1 and ord(sign) > NOTES
        return is_note or super().__contains__(sign)

    def __missing__(self, sign: str) -> str:
        if sign not in self:
            raise KeyError(sign)
        names = (f"colour {value}" if value else "empty" for value in members(ord(sign) - NOTES))
        return f"not {listed(names, 'or')}"


LEGEND = _Legend(
    {letter: f"colour {number}" for number, letter in enumerate(LETTERS, 1)}
    | {EMPTY: "crossed out", OPEN: "open"}
)
