"""Boards to play in a browser, and what the server holds of them."""

from gallery.play.models import Attempt
from puzzles.publishing import publish
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET
from solver.generation.vetting import vet
from solver.minesweeper.puzzle import neighbours_in
from solver.nonogram.puzzle import Nonogram
from tests.browser.acting import settled
from tests.playing import entry_of

PICTURE = ["#######", "xxxxxxx", "#x#x#x#", "###xxxx"]
"""Not square, and with an empty line."""


def published(rows):
    """The address of a picture's nonogram."""
    puzzle = Nonogram.from_picture(Size(len(rows[0]), len(rows)), "".join(rows))
    [(series, number, _)] = publish([vet(puzzle.record(), COMMAND_BUDGET)])
    return entry_of(series, number).get_absolute_url()


def lattice(side):
    """A picture of an odd side whose clues are as long as clues can be."""
    return ["#" * side, "#x" * (side // 2) + "#"] * (side // 2) + ["#" * side]


def covered(entry):
    view = entry.game.rules.start(entry.puzzle)
    return [divmod(i, entry.puzzle.size.width) for i, shows in enumerate(view) if shows == "H"]


def chordable(puzzle, view):
    """Each number that has a safe cell left to open, with its unflagged mines."""
    for index, around in enumerate(neighbours_in(puzzle.size)):
        left = [near for near in around if view[near] == "H"]
        mines = [divmod(near, puzzle.size.width) for near in left if puzzle.layout[near] == "*"]
        if view[index].isdigit() and len(mines) < len(left):
            yield divmod(index, puzzle.size.width), mines


def played(page):
    """The moves that the server holds, once it has answered them all."""
    settled(page)
    attempt = Attempt.objects.filter(current=True).first()
    return attempt.moves if attempt else []
