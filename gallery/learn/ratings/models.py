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


class Rating(models.Model):
    """All that play has taught of one player at one game. It is one row, so a win stays cheap."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    kind = models.CharField("game", max_length=32, choices=game_choices)
    value = models.FloatField(default=NEWCOMER.value)
    deviation = models.FloatField(default=NEWCOMER.deviation)
    volatility = models.FloatField(default=NEWCOMER.volatility)
    results = models.PositiveIntegerField(default=0)
    won_last = models.BooleanField(default=False)
    history = models.JSONField(default=list, help_text="[Unix time, value], thinned with age.")
    skills = models.JSONField(default=dict, help_text="[met, missed] for each topic.")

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

    def extend_history(self, points: list[list[int]]) -> None:
        history = sorted(self.history + points, key=lambda point: point[0])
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
