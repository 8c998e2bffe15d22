"""A game's race on one day, and dealing a player their board."""

import secrets
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from django.db import transaction
from django.db.models import Count, Max, Min
from django.urls import reverse

from gallery.community.daily.models import end_of, today
from gallery.community.race.models import Deal
from gallery.play import attempts
from gallery.play.attempts import Subject
from gallery.play.models import Attempt
from gallery.players.identity import hold
from gallery.players.models import Player
from gallery.site.solver_pool import in_pool
from puzzles.identity import locate
from solver.core.families import family_fields
from solver.core.limits import WEB_BUDGET
from solver.core.sketch import Sketch
from solver.game import Game, Racing
from solver.games import GAMES
from solver.generation.matching import matched

MEASURES = ("difficulty", "work", "rounds")


@dataclass(frozen=True)
class Race:
    game: Game[Any]
    racing: Racing[Any]
    day: date

    def __str__(self) -> str:
        return f"{self.game.name} race"

    def get_absolute_url(self) -> str:
        return reverse("day-race", args=[self.game.slug, self.day])

    @property
    def is_today(self) -> bool:
        return self.day == today()

    @property
    def ends(self) -> datetime:
        return end_of(self.day)

    @property
    def leaderboard(self) -> str:
        return f"race/{self.game.slug}"

    @property
    def subject(self) -> Subject:
        return Subject(f"{self.leaderboard}/{self.day}", self.game, None, covered=True, ranked=True)

    @property
    def cover(self) -> Sketch:
        width, height = self.racing.recipe.shape.size
        return Sketch(width, height, {"covered": [(0, y, width) for y in range(height)]}, {})

    def match(self) -> dict[str, int]:
        """How many boards have been dealt, and the least and the most of each of their measures."""
        deals = Deal.objects.filter(kind=self.game.slug, day=self.day)
        ends = (end(measure) for measure in MEASURES for end in (Min, Max))
        return deals.aggregate(*ends, boards=Count("*"))

    def start(self, player: Player) -> Attempt:
        """The player's one go. Its board does not exist until now, when its clock starts.

        Raises OutOfBudget, having changed nothing.
        """
        while not (attempt := attempts.current(player, self.subject)):
            vetted = in_pool(matched, self.game, secrets.randbits(128), WEB_BUDGET)
            puzzle = self.game.read(vetted.record)
            measures = {
                "kind": self.game.slug,
                "day": self.day,
                "difficulty": vetted.difficulty,
                "work": self.racing.work_of(puzzle),
                "rounds": vetted.profile.effort,
            }
            with transaction.atomic():
                hold(player.pk)
                # Another tab may have started meanwhile.
                if attempts.current(player, self.subject) or locate(self.game, puzzle):
                    continue
                family = family_fields(self.game, puzzle)["family"]
                if Deal.objects.get_or_create(measures, family=family)[1]:
                    return attempts.begin(player, replace(self.subject, puzzle=puzzle))
        return attempt


def races_on(day: date) -> dict[str, Race]:
    """By game."""
    return {slug: Race(game, game.racing, day) for slug, game in GAMES.items() if game.racing}
