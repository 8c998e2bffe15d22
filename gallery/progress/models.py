import uuid

from django.db import models
from django.utils import timezone

from gallery.players.models import Player
from puzzles.models import Addressed, Series


class Solve(Addressed):
    """The first time that a player won a puzzle of the catalogue. It outlives the player."""

    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="solves", db_index=False
    )
    first = models.BooleanField(default=False, help_text="Whether nobody had solved it before.")
    solved_at = models.DateTimeField(default=timezone.now)
    milliseconds = models.PositiveBigIntegerField()
    hints = models.PositiveIntegerField(default=0)
    walkthrough = models.BooleanField(default=False)
    spoiled = models.BooleanField(default=False)
    pure = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "series", "number"], name="one_solve_each"),
            models.UniqueConstraint(
                fields=["series", "number"], condition=models.Q(first=True), name="one_first_solve"
            ),
        ]
        indexes = [models.Index(fields=["series", "number"], name="solves_of_a_puzzle")]


class Ledger(models.Model):
    """The numbers that a player, or else the crowd, has solved in a series.

    It repeats what the solves say, packed so that a million numbers load in milliseconds.
    """

    series = models.ForeignKey(Series, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="ledgers", db_index=False
    )
    count = models.PositiveIntegerField(default=0)
    # A ledger only grows, so a process can keep it and read the rest. Rewriting changes this.
    edition = models.UUIDField(default=uuid.uuid4)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "series"], name="one_ledger_a_player"),
            models.UniqueConstraint(
                fields=["series"], condition=models.Q(player=None), name="one_crowd_ledger"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.series}: {self.player or 'the crowd'}"


class Sheet(models.Model):
    """A run of a ledger's numbers, as little-endian 32-bit integers in the order of solving."""

    ledger = models.ForeignKey(Ledger, models.CASCADE, related_name="sheets", db_index=False)
    position = models.PositiveIntegerField()
    numbers = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ledger", "position"], name="one_sheet")]

    def __str__(self) -> str:
        return f"{self.ledger}, sheet {self.position}"
