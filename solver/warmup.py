"""A short run through all that a game does, which loads or compiles every one of its kernels."""

from contextlib import suppress
from random import Random
from typing import Any

from solver.census import take_census
from solver.drills import rounds_of
from solver.game import Game, Played
from solver.games import GAMES
from solver.generation import generated
from solver.grid import Size
from solver.limits import WEB_BUDGET, Refusal
from solver.play import Move
from solver.profile import Grade
from solver.recipe import Recipe, Shape

TINY = Size(3, 3)
KEYS_TRIED = 64


def warm_up_game(slug: str, shape: Shape) -> None:
    """Load a game's kernels. The shape is any small one that has evil puzzles."""
    game = GAMES[slug]
    (vetted,) = generated(game, Recipe(shape, Grade.EVIL), seed=0, count=1)
    _play(game, game.read(vetted.record))
    if game.has_census:
        _take_tiny_census(game)


def _take_tiny_census(game: Game[Any]) -> None:
    take_census(game, TINY)
    # Not every key is that of a no-guess puzzle, so these meet the other verdicts.
    for key in range(KEYS_TRIED):
        with suppress(Refusal):
            puzzle = game.read(game.puzzle_of(TINY, key).record())
            game.certify(puzzle, WEB_BUDGET)
            game.key_of(puzzle)


def _play(game: Game[Any], puzzle: Any) -> None:
    view, moves = game.start(puzzle), list[Move]()
    certificate = game.certify(puzzle, WEB_BUDGET).certificate
    if game.drilling:
        max(each.difficulty for each in rounds_of(game.drilling, certificate))
    for step in game.walkthrough(puzzle, certificate):
        game.hint(puzzle, view, WEB_BUDGET)
        for move in step.moves:
            view = game.apply(puzzle, view, move)
        moves += step.moves
    game.review(puzzle, Played(moves, seconds=1, opened=True), WEB_BUDGET)
    game.sketch(puzzle, game.keepsake(puzzle))
    if game.printed:
        game.printed(puzzle, Grade.EVIL, WEB_BUDGET)
    for redeal in game.rule_sets.values():
        for move in moves[-3:]:
            redeal(puzzle, game.blank(puzzle), move, Random(0), WEB_BUDGET)
