"""A finished colour nonogram, looked back on."""

from collections.abc import Iterator

from solver.colour_nonogram import rules
from solver.colour_nonogram.engine.board import board_of
from solver.colour_nonogram.engine.grading import solve
from solver.colour_nonogram.explain.hints import hint
from solver.colour_nonogram.puzzle import ColourNonogram
from solver.core.grid import cell_name
from solver.core.palette import names_of
from solver.core.play import Move, Review, Slip
from solver.game import Played
from solver.nonogram.explain.review import review_of


def review(puzzle: ColourNonogram, played: Played, budget: int) -> Review:
    """A game is pure when no cell was ever painted wrongly. Crosses are only notes."""
    painted = [
        (move[1:], remark)
        for _, move, remark in _wrong_moves(puzzle, played, budget)
        if move.action in rules.SETTLE[1:]
    ]
    remark = painted[0][1] if painted else ""
    return review_of(puzzle.size, played.seconds, len(dict(painted)), remark)


def slips(puzzle: ColourNonogram, played: Played, budget: int) -> Iterator[Slip]:
    """The first wrong mark. Those after it may only have followed from it."""
    for number, _, remark in _wrong_moves(puzzle, played, budget // 2):
        view = rules.start(puzzle)
        for move in played.moves[:number]:
            view = rules.apply(puzzle, view, move)
        yield Slip(number, view, "First wrong mark", remark, hint(puzzle, view, budget // 2), 1)
        return


def _wrong_moves(
    puzzle: ColourNonogram, played: Played, budget: int
) -> Iterator[tuple[int, Move, str]]:
    picture, names = solve(board_of(puzzle, budget)).tolist(), ("empty", *names_of(puzzle.colours))
    for number, move in enumerate(played.moves):
        true, cell = picture[move.index_in(puzzle.size)], cell_name(move.row, move.column)
        if not rules.KEPT_BY.get(move.action, true) & true:
            name = names[true.bit_length() - 1]
            if move.action in rules.RULE_OUT:
                deed = f"noted that {cell} is not {name}"
            elif colour := rules.SETTLE.index(move.action):
                deed = f"painted {cell} {names[colour]}"
            else:
                deed = f"crossed out {cell}"
            yield number, move, f"You {deed}, but it is {name} in the picture."
