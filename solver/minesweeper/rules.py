"""How a move turns one view of a minefield into the next."""

from solver.core.grid import cell_name
from solver.core.limits import Refusal
from solver.core.play import Move, Outcome, View
from solver.minesweeper.puzzle import MINE, Minefield, neighbours_in

COVERED = "H"
FLAG = "F"
EXPLODED = "X"

REVEAL = "reveal"
CHORD = "chord"
PLANT = "flag"
LIFT = "unflag"

LEGEND = {
    COVERED: "covered",
    FLAG: "flagged",
    EXPLODED: "exploded mine",
    MINE: "mine",
    "0": "clear",
    **{digit: digit for digit in "12345678"},
}


def start(puzzle: Minefield) -> View:
    return apply(puzzle, COVERED * puzzle.size.area, Move(REVEAL, *puzzle.start))


def solution(puzzle: Minefield) -> View:
    return puzzle.numbers.replace(MINE, FLAG)


def check_view(puzzle: Minefield, view: View) -> None:
    for index, (shown, true) in enumerate(zip(view, puzzle.numbers, strict=True)):
        if shown not in (COVERED, FLAG, true.replace(MINE, EXPLODED)):
            place = cell_name(*divmod(index, puzzle.size.width))
            raise Refusal(f"{place} of the view is {shown!r}, which this board cannot show there")


def targets(puzzle: Minefield, view: View, move: Move) -> list[int]:
    """The covered cells that a move asks to reveal, before any cascade."""
    index = move.index_in(puzzle.size)
    if move.action == REVEAL and view[index] == COVERED:
        return [index]
    if move.action == CHORD and view[index].isdigit():
        around = neighbours_in(puzzle.size)[index]
        if sum(view[near] == FLAG for near in around) == int(view[index]):
            return [near for near in around if view[near] == COVERED]
    return []


def apply(puzzle: Minefield, view: View, move: Move) -> View:
    """The view after a move. A move with nothing to do, such as an unmatched chord, is no error."""
    index = move.index_in(puzzle.size)
    if move.action in (PLANT, LIFT):
        if view[index] not in (COVERED, FLAG):
            return view
        return view[:index] + (FLAG if move.action == PLANT else COVERED) + view[index + 1 :]
    if move.action not in (REVEAL, CHORD):
        raise Refusal(f"{move.action!r} is not a Minesweeper move")
    # Bytes copy much faster than a list, which tells over a large board's moves.
    cells = bytearray(view, "ascii")
    for target in targets(puzzle, view, move):
        if cells[target] == ord(COVERED):
            for shown in puzzle.cascade(target):
                cells[shown] = ord(puzzle.numbers[shown].replace(MINE, EXPLODED))
    return cells.decode()


def is_lost(view: View) -> bool:
    return EXPLODED in view


def outcome(puzzle: Minefield, view: View) -> Outcome:
    if is_lost(view):
        return Outcome.LOST
    if view.count(COVERED) + view.count(FLAG) == puzzle.mines:
        return Outcome.WON
    return Outcome.PLAYING
