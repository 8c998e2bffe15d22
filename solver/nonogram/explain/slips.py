"""The first wrong mark of a finished game. Those after it may only have followed from it."""

from collections.abc import Iterator

from solver.core.grid import cell_name
from solver.core.play import Slip
from solver.game import Played
from solver.nonogram import rules
from solver.nonogram.engine.board import board_of
from solver.nonogram.engine.grading import solve
from solver.nonogram.explain.hints import hint
from solver.nonogram.puzzle import OPEN, Nonogram

REMARKS = {
    rules.FILL: "You filled {}, which is empty in the picture.",
    rules.CROSS: "You crossed out {}, which is filled in the picture.",
}


def slips(puzzle: Nonogram, played: Played, budget: int) -> Iterator[Slip]:
    picture, view = solve(board_of(puzzle, budget // 2)), rules.start(puzzle)
    for number, move in enumerate(played.moves):
        if rules.MARKS[move.action] not in (OPEN, picture[move.index_in(puzzle.size)]):
            remark = REMARKS[move.action].format(cell_name(move.row, move.column))
            yield Slip(number, view, "First wrong mark", remark, hint(puzzle, view, budget // 2), 1)
            return
        view = rules.apply(puzzle, view, move)
