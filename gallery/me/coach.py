"""How a player is doing at a game, and what they should practise next."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import sqrt
from typing import NamedTuple

from gallery.me.charts import Chart, Point, chart_of
from gallery.me.pace import Pace, paces_of
from gallery.me.skills import Skill
from gallery.players.models import Player
from gallery.ratings.models import Rating
from gallery.ratings.topics import TECHNIQUE, Topic

ENOUGH = 5
"""How often a topic must have been met before a share of those times means anything."""
WEAK = 0.15
"""The share missed at which a known topic needs practice more than an untested one does."""


class Showing(NamedTuple):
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


@dataclass(frozen=True)
class Coaching:
    skill: Skill
    rating: Rating | None
    pace: Pace | None

    @cached_property
    def showings(self) -> list[Showing]:
        """Of every technique, simplest first, and then of every pattern."""
        return [Showing(*strength) for strength in self.rating.strengths] if self.rating else []

    @cached_property
    def rating_chart(self) -> Chart | None:
        history = self.rating.points if self.rating else []
        points = [Point(at, value, value, value) for at, value in history]
        return chart_of(points, str) if len(points) > 1 else None

    def families(self) -> list[tuple[str, list[Showing], int]]:
        """Techniques and then patterns: those that were met, and how many were not."""
        grouped = groupby(self.showings, lambda showing: showing.topic.family)
        families = {family: list(every) for family, every in grouped}
        return [
            (family, met, len(every) - len(met))
            for family, every in families.items()
            if (met := [showing for showing in every if showing.met])
        ]

    def to_practise(self) -> Showing:
        """The plainest weakness, or else the simplest topic that is untested."""
        tested = [showing for showing in self.showings if showing.met >= ENOUGH]
        if not tested:
            # Solves from before there were ratings still tell what is too simple to suggest.
            topic = Topic(TECHNIQUE, self.skill.next_technique())
            return next((one for one in self.showings if one.topic == topic), Showing(topic))
        weakest = max(reversed(tested), key=lambda showing: showing.weakness)
        untested = (showing for showing in self.showings if showing.met < ENOUGH)
        return weakest if weakest.weakness >= WEAK else next(untested, weakest)


def coaching_of(player: Player | None, skills: Sequence[Skill]) -> list[Coaching]:
    ratings = {rating.kind: rating for rating in player.ratings.all()} if player else {}
    paces = paces_of(player, {pk: shelf for one in skills for pk, shelf in one.shelves.items()})
    return [Coaching(one, ratings.get(one.game.slug), paces.get(one.game.slug)) for one in skills]
