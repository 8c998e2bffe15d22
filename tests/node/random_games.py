"""Print seeded random games as JSON, with what Python's rules make of each move."""

import json
from random import Random

from solver.colour_nonogram.puzzle import SIGNS, ColourNonogram
from solver.colour_nonogram.rules import RULE_OUT, SETTLE
from solver.core.grid import Size
from solver.core.palette import STANDARD
from solver.core.play import Move, Outcome
from solver.games import GAMES
from solver.minesweeper.puzzle import Minefield
from solver.nonogram.puzzle import Nonogram

GAMES_OF_EACH = 300
MOST_MOVES = 200


def minefield(rng, size):
    """A board, and a way to choose moves that are mostly right, so that some games are won."""
    mines = rng.sample(range(1, size.area), rng.randint(0, size.area // 4))
    layout = "".join("*" if index in mines else "." for index in range(size.area))

    def action(index):
        if rng.random() < 0.25:
            return rng.choice(["reveal", "flag", "unflag", "chord"])
        return "flag" if index in mines else rng.choice(["reveal", "chord"])

    return Minefield(size, layout, (0, 0)), action


def nonogram(rng, size):
    picture = "".join(rng.choices("#x", k=size.area))

    def action(index):
        if rng.random() < 0.05:
            return rng.choice(["fill", "cross", "clear"])
        return "fill" if picture[index] == "#" else rng.choice(["cross", "clear"])

    return Nonogram.from_picture(size, picture), action


def in_colour(rng, size):
    values = range(rng.choice([2, 3, 6, 16]) + 1)
    picture = rng.choices(values, k=size.area)

    def action(index):
        if rng.random() < 0.04:
            return rng.choice(["clear", SETTLE[rng.choice(values)], RULE_OUT[rng.choice(values)]])
        if rng.random() < 0.4:
            return RULE_OUT[rng.choice([value for value in values if value != picture[index]])]
        return SETTLE[picture[index]]

    signs = "".join(SIGNS[value] for value in picture)
    return ColourNonogram.from_picture(size, signs, STANDARD[: values[-1]]), action


def played(rng, kind, make):
    size = Size(rng.randint(2, 8), rng.randint(2, 6))
    rules, (puzzle, action) = GAMES[kind].rules, make(rng, size)
    view, steps = rules.start(puzzle), []
    game = {"kind": kind, "puzzle": puzzle.record(), "told": GAMES[kind].unspoiled(puzzle)}
    game |= {"start": view, "steps": steps}
    while len(steps) < MOST_MOVES and rules.outcome(puzzle, view) == Outcome.PLAYING:
        index = rng.randrange(size.area)
        move = Move(action(index), *divmod(index, size.width))
        ahead = rules.ahead(puzzle, view) if rules.ahead else ""
        view = rules.apply(puzzle, view, move)
        outcome = rules.outcome(puzzle, view)
        steps.append({"move": move, "ahead": ahead, "view": view, "outcome": outcome})
    return game


if __name__ == "__main__":
    rng = Random(0)
    makers = {"minesweeper": minefield, "nonogram": nonogram, "colour-nonogram": in_colour}
    print(json.dumps([played(rng, *each) for each in makers.items() for _ in range(GAMES_OF_EACH)]))
