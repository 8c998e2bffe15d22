from django.db import models
from django.utils import timezone

from gallery.players.models import Player
from puzzles.models import Addressed, game_choices

MISTAKES_A_RUN = 3


class Answer(Addressed):
    """A player's one answer to a drill. They are given only one drill of each puzzle."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="answers", db_index=False)
    round = models.PositiveIntegerField()
    move = models.JSONField(null=True, blank=True, help_text="None where they gave up.")
    right = models.BooleanField()
    topic = models.CharField(max_length=80, blank=True, help_text="If the page named it.")
    change = models.SmallIntegerField(default=0, help_text="In their rating.")
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "series", "number"], name="one_answer")
        ]


class Revision(models.Model):
    """A topic that a player missed, and that comes back at longer and longer gaps."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="revisions", db_index=False)
    kind = models.CharField("game", max_length=32, choices=game_choices)
    topic = models.CharField(max_length=80)
    stage = models.PositiveSmallIntegerField(default=0, help_text="Right answers since the miss.")
    wait = models.PositiveSmallIntegerField(help_text="Other drills to come first.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "kind", "topic"], name="one_revision")
        ]

    def __str__(self) -> str:
        return self.topic


class Run(models.Model):
    """Drills that get harder until the third mistake."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="runs")
    kind = models.CharField("game", max_length=32, choices=game_choices)
    score = models.PositiveIntegerField(default=0)
    mistakes = models.PositiveSmallIntegerField(default=0)
    drill = models.CharField(
        max_length=100, blank=True, help_text="The one that waits, so that a reload is no way out."
    )
    begun_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"A run of {self.score}"

    @property
    def is_over(self) -> bool:
        return not self.drill

    @property
    def lives(self) -> list[bool]:
        return [place >= self.mistakes for place in range(MISTAKES_A_RUN)][::-1]
