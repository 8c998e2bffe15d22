"""A short run through all that a game does, which loads or compiles every one of its kernels."""

from contextlib import suppress
from random import Random
from typing import Any

from solver.census.taking import take_census
from solver.core.drills import rounds_of
from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, Meter, Refusal
from solver.core.play import Move
from solver.core.profile import Grade
from solver.game import Game, Played
from solver.games import game_named
from solver.generation.recipe import Recipe, Shape
from solver.generation.streams import generated

TINY = Size(3, 3)
KEYS_TRIED = 64


def warm_up_game(slug: str, shape: Shape) -> None:
    """Load a game's kernels. The shape is any small one that has evil puzzles."""
    game = game_named(slug)
    (vetted,) = generated(game, Recipe(shape, Grade.EVIL), seed=0, count=1)
    puzzle = game.read(vetted.record)
    moves = _play(game, puzzle)
    if game.generator.tabulate:
        game.generator.tabulate(Recipe(shape), 0)
    if game.looks.printed:
        game.looks.printed(puzzle, Grade.EVIL, WEB_BUDGET)
    for redeal in game.rules.rule_sets.values():
        for move in moves[-3:]:
            redeal(puzzle, game.rules.blank(puzzle), move, Random(0), Meter(WEB_BUDGET))
    if game.has_census:
        warm_up_census(slug)


def warm_up_census(slug: str) -> None:
    """Load only the kernels that take a game's census and let its puzzles be played."""
    game, playable = game_named(slug), []
    take_census(game, TINY)
    # Not every key is that of a no-guess puzzle, so these meet the other verdicts.
    for key in range(KEYS_TRIED):
        with suppress(Refusal):
            puzzle = game.read(game.surveyor.puzzle_of(TINY, key).record())
            if game.engine.certify(puzzle, WEB_BUDGET).profile:
                playable.append(puzzle)
            game.surveyor.key_of(puzzle)
    for puzzle in playable[-1:]:
        _play(game, puzzle)


def _play(game: Game[Any], puzzle: Any) -> list[Move]:
    view, moves = game.rules.start(puzzle), list[Move]()
    certificate = game.engine.certify(puzzle, WEB_BUDGET).certificate
    if game.engine.grade:
        game.engine.grade(puzzle, WEB_BUDGET)
    if game.drilling:
        max(each.difficulty for each in rounds_of(game.drilling, certificate))
    for step in game.explaining.walkthrough(puzzle, certificate, WEB_BUDGET):
        game.explaining.hint(puzzle, view, WEB_BUDGET)
        for move in step.moves:
            view = game.rules.apply(puzzle, view, move)
        moves += step.moves
    game.explaining.review(puzzle, Played(moves, seconds=1, opened=True), WEB_BUDGET)
    game.looks.sketch(puzzle, game.looks.keepsake(puzzle))
    return moves
