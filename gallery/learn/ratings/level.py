"""A player's level: the puzzles of which they win about three in four.

The rating says how hard a puzzle may be, and the techniques that the player has shown say what it
may need. One new technique at a time is tried on them, once their rating has reached it or they
keep winning. Getting stuck there costs about three wins, so it comes round one time in four.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, islice
from math import log10
from typing import NamedTuple

from django.utils.functional import cached_property

from gallery.learn.ratings.pools import Pools
from gallery.learn.ratings.results import rating_of
from gallery.players.models import Player
from puzzles.index.filters import Filters
from puzzles.index.populations import Population
from solver.core.difficulty import EASIEST, HARDEST
from solver.core.profile import Tag, mask_of

MARGIN = 400 * log10(3)
"""By how much a rating must lead for odds of three to one."""
FIRST_DIFFICULTY, REACH = 10, 10
"""Nothing is offered that is harder by more than REACH than the hardest win, or than the first."""
NEXT_TECHNIQUES = 2
"""How many of the techniques that a player has not shown may be tried on them."""
EASY_STREAK = 4
"""After so many wins in a row, the next technique is tried whatever the rating."""
ENOUGH_PUZZLES = 20
MOST_SLACK = 3
"""How far from the best difficulty a range may reach, to hold enough puzzles."""

Counts = dict[int, int]
"""How many puzzles have each difficulty, from the easiest."""


class Stretch(NamedTuple):
    """Gentle puzzles that need a technique which the player has yet to show."""

    technique: Tag
    difficulty: int
    filters: Filters


class Offer(NamedTuple):
    usual: Filters
    stretch: Stretch | None = None
    """If there is one, it is due now."""


class Level:
    """One player's, in one series or in one game's drills."""

    def __init__(self, player: Player | None, kind: str, group: str) -> None:
        self.rating = rating_of(player.pk if player else None, kind)
        self._pools = Pools(group)
        self._techniques = self.rating.game.techniques
        # The first is all that a newcomer can be offered, so it is taken as shown.
        self._unshown = [tag for tag in self._techniques[1:] if not self.rating.has_shown(tag.slug)]

    @cached_property
    def difficulty(self) -> int:
        """The one that suits them, whether or not any puzzle has it."""
        return self._nearest(range(EASIEST, self._ceiling + 1))

    @property
    def unshown(self) -> int:
        """The mask of the techniques to keep from them."""
        return self._mask(self._unshown)

    def is_within_reach(self, techniques: int, difficulty: int) -> bool:
        return not techniques & self.unshown and difficulty <= self.difficulty + REACH

    def distance_to(self, techniques: int, difficulty: int) -> tuple[int, int]:
        """How badly a puzzle suits them: by what it needs, and then by how hard it is."""
        needs = (n for n, tag in enumerate(self._unshown, 1) if self._mask([tag]) & techniques)
        return max(needs, default=0), abs(difficulty - self.difficulty)

    def offer(self, population: Population, filters: Filters) -> Offer:
        """The filters, narrowed to what suits them best of all that passes."""
        tiers = self._tiers(population, filters)
        if not (first := next(tiers, None)):
            return Offer(filters)
        new, usual, counts = first
        most = max(self._ceiling, min(counts))
        within_reach = {each: n for each, n in counts.items() if each <= most}
        usual = _around(usual, within_reach, self._nearest(within_reach))
        if new or not self.rating.streak:
            return Offer(usual)
        stretches = [
            Stretch(tag, gentle := _gentle(its_counts), _around(tier, its_counts, gentle))
            for tag, tier, its_counts in islice(tiers, NEXT_TECHNIQUES)
            if tag
        ]
        streak, grasp = self.rating.streak, self.rating.grasp

        def misses(stretch: Stretch) -> int:
            return -int(grasp.get(stretch.technique.slug, 0))

        # One that keeps being missed waits for more wins, and the one after it gets its turn.
        due = [s for s in stretches if self._has_reached(s.difficulty) and streak >= misses(s)]
        if not due and streak >= EASY_STREAK:
            due = stretches[:1]
        return Offer(usual, min(due, key=misses, default=None))

    def _tiers(
        self, population: Population, filters: Filters
    ) -> Iterator[tuple[Tag | None, Filters, Counts]]:
        """The puzzles that need nothing new, and then those whose last need is each new technique.

        Empty tiers are left out. A technique that the filters ask for is not new.
        """
        new = [tag for tag in self._unshown if not self._mask([tag]) & filters.techniques]
        low, high = filters.difficulty or (EASIEST, HARDEST)
        for place, tag in enumerate([None, *new]):
            tier = replace(
                filters,
                techniques=filters.techniques | self._mask([tag] if tag else []),
                without_techniques=filters.without_techniques | self._mask(new[place:]),
            )
            spread = tier.spread(population, "difficulty")
            if counts := {each: n for each, n in spread.items() if low <= each <= high}:
                yield tag, tier, counts

    @property
    def _ceiling(self) -> int:
        return min(HARDEST, max(FIRST_DIFFICULTY, self.rating.hardest) + REACH)

    @cached_property
    def _target(self) -> float:
        """The rating of the puzzles to offer. A new player who is winning gets even odds."""
        rating = self.rating
        return rating.value - (0 if rating.is_provisional and rating.streak else MARGIN)

    def _has_reached(self, difficulty: int) -> bool:
        return self._pools.rating_at(difficulty).value <= self._target

    def _nearest(self, difficulties: Iterable[int]) -> int:
        return min(difficulties, key=lambda n: abs(self._pools.rating_at(n).value - self._target))

    def _mask(self, tags: Iterable[Tag]) -> int:
        return mask_of((tag.slug for tag in tags), self._techniques)


def _gentle(counts: Counts) -> int:
    """The difficulty a quarter of the way up."""
    enough = sum(counts.values()) / 4
    return next(
        each for each, n in zip(counts, accumulate(counts.values()), strict=True) if n >= enough
    )


def _around(filters: Filters, counts: Counts, best: int) -> Filters:
    for slack in range(MOST_SLACK + 1):
        near = [difficulty for difficulty in counts if abs(difficulty - best) <= slack]
        if sum(counts[difficulty] for difficulty in near) >= ENOUGH_PUZZLES:
            break
    return replace(filters, difficulty=(min(near), max(near)))
