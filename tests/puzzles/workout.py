"""Load kernels as a start does, use the solver as pages do, and print the kernels that were new.

It needs a process of its own, in which no other test has loaded any.
"""

import sys
from contextlib import suppress
from random import Random

import numpy as np

from puzzles.index.files import CensusFiles
from puzzles.index.filters import Filters
from puzzles.index.order import Order
from puzzles.index.populations import Index, Listed, Without
from puzzles.index.selection import Selection
from puzzles.warmup import load_kernels
from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, Meter, OutOfBudget
from solver.core.play import Move, Outcome
from solver.game import Declined, Played
from solver.games import GAMES, game_of
from solver.generation.recipe import Recipe, Shape
from solver.generation.streams import generated
from solver.minesweeper.explain.hints import safe_moves
from solver.minesweeper.position import Position
from solver.runtime.kernels import Kernel
from tests.commands import cases_in
from tests.games import WITH_CENSUS

ACTIONS = {
    "minesweeper": ["reveal", "flag", "flag", "chord"],
    "nonogram": ["fill", "cross"],
    "colour-nonogram": ["paint-1", "cross", "not-2"],
}
SMALL = {"minesweeper": Shape(Size(9, 9), 10)} | dict.fromkeys(
    ["nonogram", "colour-nonogram"], Shape(Size(10, 10))
)


def loaded_kernels():
    modules = [each for name, each in sys.modules.items() if name.startswith(("solver", "puzzles"))]
    return {
        f"{value.__module__}.{value.__name__}{signature}"
        for module in modules
        for value in vars(module).values()
        if isinstance(value, Kernel)
        for signature in value.dispatcher.nopython_signatures
    }


def blunder_through(game, puzzle, dice):
    view, moves = game.rules.start(puzzle), []
    while len(moves) < 6 and game.rules.outcome(puzzle, view) is Outcome.PLAYING:
        cell = divmod(dice.randrange(puzzle.size.area), puzzle.size.width)
        moves.append(Move(dice.choice(ACTIONS[game.slug]), *cell))
        for redeal in game.rules.rule_sets.values():
            for seen in (view, game.rules.blank(puzzle)):
                with suppress(Declined):
                    redeal(puzzle, seen, moves[-1], dice, Meter(WEB_BUDGET))
        view = game.rules.apply(puzzle, view, moves[-1])
        game.explaining.hint(puzzle, view, WEB_BUDGET)
    game.explaining.review(puzzle, Played(moves, seconds=1, opened=True), WEB_BUDGET)


def use_everything():
    nonograms = cases_in("nonogram.jsonl") + cases_in("colour.jsonl")[::3]
    for case in cases_in("minesweeper.jsonl")[::4] + nonograms:
        game = game_of(case)
        puzzle = game.complete(case, WEB_BUDGET)
        if certificate := game.engine.certify(puzzle, WEB_BUDGET).certificate:
            list(game.explaining.walkthrough(puzzle, certificate[:10], WEB_BUDGET))
            game.rules.solution(puzzle)
            with suppress(OutOfBudget):
                blunder_through(game, puzzle, Random(1))
    for case in cases_in("positions.jsonl"):
        safe_moves(Position.from_record(case), WEB_BUDGET)
    for kind, shape in [("minesweeper", "9x9-33"), ("nonogram", "70x3")]:
        list(generated(GAMES[kind], Recipe(Shape.parse(shape)), seed=2**63, count=3))
    for game in WITH_CENSUS.values():
        _, census = CensusFiles(game, Size(4, 3)).open()
        for index in (census, Index.of(np.arange(5)), Index.of(np.arange(0))):
            for population in (index, Without(index, Listed(index, [1]))):
                Selection(population, Filters(), order=Order.HARDEST)[:3]


if __name__ == "__main__":
    load_kernels(SMALL, jobs=2)
    at_start = loaded_kernels()
    assert at_start
    use_everything()
    for kernel in sorted(loaded_kernels() - at_start):
        print(kernel)
