"""How a player is doing at a game, and what they should practise next."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.functional import cached_property

from gallery.community.me.charts import Chart, Point, chart_of
from gallery.community.me.pace import Pace, paces_of
from gallery.community.me.skills import Skill
from gallery.learn.lessons.path import Path
from gallery.learn.ratings.models import Rating
from gallery.learn.ratings.strengths import ENOUGH, Strength
from gallery.players.models import Player

WEAK = 0.15
"""The share missed at which a topic needs practice more than the path needs its next step."""


@dataclass(frozen=True)
class Coaching:
    player: Player | None
    skill: Skill
    rating: Rating | None
    pace: Pace | None

    @property
    def has_played(self) -> bool:
        return bool(self.rating or self.skill.ledgers or self.pace)

    @cached_property
    def strengths(self) -> list[Strength]:
        """Of every technique, simplest first, and then of every pattern."""
        return self.rating.strengths if self.rating else []

    @cached_property
    def rating_chart(self) -> Chart | None:
        history = self.rating.points if self.rating else []
        points = [Point(at, value, value, value) for at, value in history]
        return chart_of(points, str) if len(points) > 1 else None

    def families(self) -> list[tuple[str, list[Strength], int]]:
        """Techniques and then patterns: those that were met, and how many were not."""
        grouped = groupby(self.strengths, lambda strength: strength.topic.family)
        families = {family: list(every) for family, every in grouped}
        return [
            (family, met, len(every) - len(met))
            for family, every in families.items()
            if (met := [strength for strength in every if strength.met])
        ]

    @cached_property
    def weakness(self) -> Strength | None:
        """The plainest one, if any is proven."""
        tested = [strength for strength in self.strengths if strength.met >= ENOUGH]
        weakest = max(reversed(tested), key=lambda strength: strength.weakness, default=None)
        return weakest if weakest and weakest.weakness >= WEAK else None

    @cached_property
    def path(self) -> Path:
        return Path.of(self.skill.game, self.player)


def coaching_of(player: Player | None, skills: Sequence[Skill]) -> list[Coaching]:
    ratings = {rating.kind: rating for rating in player.ratings.all()} if player else {}
    paces = paces_of(player, {pk: shelf for one in skills for pk, shelf in one.shelves.items()})
    return [
        Coaching(player, one, ratings.get(one.game.slug), paces.get(one.game.slug))
        for one in skills
    ]
