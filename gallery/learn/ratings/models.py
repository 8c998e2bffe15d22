from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import models
from django.utils import timezone

from gallery.learn.ratings.glicko import Glicko
from gallery.learn.ratings.strengths import Strength
from gallery.learn.ratings.topics import topics_of
from gallery.players.models import Player
from puzzles.models import game_choices
from solver.game import Game
from solver.games import GAMES

NEWCOMER = Glicko(1500, 500)
PROVISIONAL = 120
"""A rating with a larger deviation is still finding its level."""
REST_PERIOD = timedelta(days=7)
MOST_POINTS = 200
FIRMEST_GRASP = 3
LOSSES_KEPT = 50


class Rating(models.Model):
    """All that play has taught of one player at one game. It is one row, so a win stays cheap."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    kind = models.CharField("game", max_length=32, choices=game_choices)
    value = models.FloatField(default=NEWCOMER.value)
    deviation = models.FloatField(default=NEWCOMER.deviation)
    volatility = models.FloatField(default=NEWCOMER.volatility)
    results = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0, help_text="Wins since the last loss.")
    history = models.JSONField(default=list, help_text="[Unix time, value], thinned with age.")
    skills = models.JSONField(default=dict, help_text="[met, missed] for each topic.")
    grasp = models.JSONField(
        default=dict, help_text="For each technique, lately: found less missed."
    )
    hardest = models.PositiveSmallIntegerField(default=0, help_text="Of the difficulties won.")
    lost = models.JSONField(default=list, help_text="The latest puzzles, so none counts twice.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "kind"], name="one_rating_a_game")]

    def __str__(self) -> str:
        return f"{'about ' if self.is_provisional else ''}{self.value:.0f}"

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.kind]

    @property
    def glicko(self) -> Glicko:
        """As it stands today."""
        stored = Glicko(self.value, self.deviation, self.volatility)
        idle = timezone.now().timestamp() - self.history[-1][0] if self.history else 0
        rested = stored.rested(max(0, idle) / REST_PERIOD.total_seconds())
        return rested._replace(deviation=min(rested.deviation, NEWCOMER.deviation))

    @property
    def margin(self) -> int:
        """The true rating lies within this of the value, nineteen times in twenty."""
        return round(2 * self.glicko.deviation)

    @property
    def is_provisional(self) -> bool:
        return self.glicko.deviation > PROVISIONAL

    @property
    def points(self) -> list[tuple[datetime, int]]:
        return [(datetime.fromtimestamp(at, UTC), value) for at, value in self.history]

    @property
    def strengths(self) -> list[Strength]:
        """For every topic of the game, simplest first."""
        topics = topics_of(self.game).items()
        return [Strength(topic, *self.skills.get(key, (0, 0))) for key, topic in topics]

    def has_shown(self, technique: str) -> bool:
        return bool(self.grasp.get(technique, 0) > 0)

    def shift_grasp(self, technique: str, by: int) -> None:
        """It is bounded, so that a few new results outweigh any number of old ones."""
        shifted = self.grasp.get(technique, 0) + by
        self.grasp[technique] = max(-FIRMEST_GRASP, min(FIRMEST_GRASP, shifted))

    def note_lost(self, *puzzles: str) -> None:
        self.lost = [*self.lost, *puzzles][-LOSSES_KEPT:]

    def lost_in(self, series: str) -> set[int]:
        """The numbers of the puzzles of a series that they have lately lost or given up."""
        addresses = (puzzle.rpartition("/") for puzzle in self.lost)
        return {int(number) for slug, _, number in addresses if slug == series}

    def add_point(self) -> None:
        """Put the present value in the history."""
        history = [*self.history, [int(timezone.now().timestamp()), round(self.value)]]
        while len(history) > MOST_POINTS:
            # Halving all but the latest few keeps the whole span, and today in full.
            history = history[: -MOST_POINTS // 4 : 2] + history[-MOST_POINTS // 4 :]
        self.history = history

    def count(self, topic: str, met: int, missed: int) -> None:
        before = self.skills.get(topic, (0, 0))
        self.skills[topic] = [before[0] + met, before[1] + missed]


class Pool(models.Model):
    """What play has taught of like puzzles, since hardly any one puzzle is played twice."""

    group = models.CharField(max_length=80, help_text="A series, or a game's drills.")
    band = models.PositiveSmallIntegerField(help_text="A run of five difficulties.")
    correction = models.FloatField(default=0, help_text="Added to what the difficulty implies.")
    results = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "band"], name="one_pool_a_band")]

    def __str__(self) -> str:
        return f"{self.group}, band {self.band}"
