"""The lessons of a game as a path, and how far along it a player is."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from gallery.players.models import Player
from solver.core.profile import Tag
from solver.game import Game
from solver.games import GAMES

LEARNT = 3
"""A technique is learnt after so many pure solves of puzzles that use it."""


class Stage(NamedTuple):
    technique: Tag
    solves: int
    """The pure ones, counted up to LEARNT."""

    @property
    def is_learnt(self) -> bool:
        return self.solves == LEARNT

    @property
    def pips(self) -> list[bool]:
        return [place < self.solves for place in range(LEARNT)]


@dataclass(frozen=True)
class Path:
    stages: list[Stage]

    @property
    def learnt(self) -> int:
        return sum(stage.is_learnt for stage in self.stages)

    @property
    def is_begun(self) -> bool:
        return any(stage.solves for stage in self.stages)

    @property
    def current(self) -> Stage | None:
        """The simplest that is not learnt."""
        return next((stage for stage in self.stages if not stage.is_learnt), None)


def paths_of(player: Player | None) -> dict[Game[Any], Path]:
    pure = {slug: Counter[str]() for slug in GAMES}
    for kind, counts in player.ledgers.values_list("series__kind", "pure") if player else ():
        pure[kind].update(counts)
    return {
        game: Path([Stage(tag, min(pure[slug][tag.slug], LEARNT)) for tag in game.techniques])
        for slug, game in GAMES.items()
    }
