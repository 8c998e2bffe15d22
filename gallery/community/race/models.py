from django.db import models

from puzzles.models import game_choices


class Deal(models.Model):
    """The measures of a board that was dealt for a race. It is tied to no player.

    It outlives the game, so that no board is dealt twice and a day's match can be shown.
    """

    kind = models.CharField("game", max_length=32, choices=game_choices)
    day = models.DateField()
    family = models.CharField(max_length=16, unique=True)
    difficulty = models.PositiveSmallIntegerField()
    work = models.PositiveIntegerField(help_text="Its 3BV, or its filled cells.")
    rounds = models.PositiveIntegerField(help_text="Of its proof.")

    class Meta:
        indexes = [models.Index(fields=["day", "kind"], name="deals_of_a_day")]

    def __str__(self) -> str:
        return f"{self.kind}, {self.day}: {self.family}"
