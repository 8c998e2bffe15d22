"""What a player's results say of each technique and pattern."""

from math import sqrt
from typing import NamedTuple

from gallery.learn.ratings.topics import Topic

ENOUGH = 5
"""How often a topic must have been met before a share of those times means anything."""


class Strength(NamedTuple):
    """How a player has fared with one technique or pattern."""

    topic: Topic
    met: int = 0
    missed: int = 0

    @property
    def found(self) -> int:
        return self.met - self.missed

    @property
    def percent(self) -> int | None:
        return 100 * self.found // self.met if self.met >= ENOUGH else None

    @property
    def weakness(self) -> float:
        """A low estimate of the share missed (Wilson's), so that 12 of 40 outweighs 2 of 5."""
        share, half = self.missed / self.met, 1 / (2 * self.met)
        doubt = sqrt(share * (1 - share) / self.met + half**2)
        return (share + half - doubt) / (1 + 2 * half)
