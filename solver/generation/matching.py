"""New boards that are alike enough to race on."""

from random import Random
from typing import Any

from solver.core.limits import OutOfBudget
from solver.game import Game
from solver.generation.vetting import Vetted, vet


def matched(game: Game[Any], seed: int, budget: int) -> Vetted:
    """A board with exactly the size, grade, difficulty and work of a game's race.

    It has no symmetry, which would halve the thinking. Raises OutOfBudget.
    """
    racing, seeds, nodes = game.racing, Random(seed), 0
    assert racing, "only a game with a race has matched boards"
    while nodes < budget:
        shard = game.generator.generate(racing.recipe, seeds.getrandbits(63))
        nodes += shard.nodes
        for found in shard.puzzles:
            is_alike = found.difficulty == racing.difficulty and not found.profile.symmetry
            if is_alike and racing.work_of(game.read(found.record)) == racing.work:
                return vet(found.record, budget)
    raise OutOfBudget
