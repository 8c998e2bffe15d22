import uuid
from datetime import date, timedelta

from django.db import models
from django.db.models.functions import Concat
from django.utils import timezone

from gallery.players.models import Player
from puzzles.models import Addressed, Series

SLASH = models.Value("/")
ADDRESS = Concat(
    "series__kind", SLASH, "series__shape", SLASH, "number", output_field=models.CharField()
)
"""A row's address, as the database works it out."""


class Span(models.TextChoices):
    """A length of time that totals are kept for. Days are UTC, and weeks begin on Monday."""

    DAY = "today", "Today"
    WEEK = "week", "This week"
    EVER = "all", "All time"

    def start(self, day: date) -> date:
        """The first day of the span of this length in which a day lies."""
        if self is Span.EVER:
            return date.min
        return day - timedelta(day.weekday()) if self is Span.WEEK else day


class Solve(Addressed):
    """The first time that a player won a puzzle of the catalogue. It outlives the player."""

    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="solves", db_index=False
    )
    first = models.BooleanField(default=False, help_text="Whether nobody had solved it before.")
    solved_at = models.DateTimeField(default=timezone.now)
    milliseconds = models.PositiveBigIntegerField()  # 0 if the win had no time.
    # What the record of help said at the win, for the totals to be counted from.
    helped = models.BooleanField(default=False)
    spoiled = models.BooleanField(default=False, help_text="Won with the answer, so not ranked.")
    pure = models.BooleanField(default=False)
    hasty = models.BooleanField(default=False, help_text="Too fast for a person, so not ranked.")
    retry = models.BooleanField(
        db_default=False, default=False, help_text="Not the first try, so it sets no best time."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "series", "number"], name="one_solve_each"),
            models.UniqueConstraint(
                fields=["series", "number"], condition=models.Q(first=True), name="one_first_solve"
            ),
        ]
        indexes = [
            models.Index(fields=["player", "id"], name="latest_of_a_player"),
            models.Index(fields=["series", "id"], name="latest_of_a_series"),
        ]


class Ledger(models.Model):
    """The numbers that a player, or else the crowd, has solved in a series.

    It repeats what the solves say, packed so that a million numbers load in milliseconds.
    """

    series = models.ForeignKey(Series, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="ledgers", db_index=False
    )
    count = models.PositiveIntegerField(default=0)
    tail = models.BinaryField(default=bytes, help_text="The numbers after its last full sheet.")
    # A ledger only grows, so a process can keep it and read the rest. Rewriting changes this.
    edition = models.UUIDField(default=uuid.uuid4)

    # Kept for players, and not for the crowd.
    solved = models.JSONField(default=dict, help_text="Solves by grade and by technique.")
    pure = models.JSONField(default=dict, help_text="Pure solves by grade and by technique.")
    best = models.JSONField(default=dict, help_text="[milliseconds, number] by grade, unaided.")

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
    """A full run of a ledger's numbers, as little-endian 32-bit integers in solving order."""

    ledger = models.ForeignKey(Ledger, models.CASCADE, related_name="sheets", db_index=False)
    position = models.PositiveIntegerField()
    numbers = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ledger", "position"], name="one_sheet")]

    def __str__(self) -> str:
        return f"{self.ledger}, sheet {self.position}"


class Spanned(models.Model):
    """A total of one player's, for one day, one week or all time."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    span = models.CharField(max_length=5, choices=Span)
    start = models.DateField()

    class Meta:
        abstract = True


class Tally(Spanned):
    solves = models.PositiveIntegerField(default=0)
    ranked = models.PositiveIntegerField(default=0, help_text="Solves that were not hasty.")
    firsts = models.PositiveIntegerField(default=0, help_text="First solves that were not hasty.")

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [
            models.UniqueConstraint(fields=["player", "span", "start"], name="one_tally_a_span")
        ]
        indexes = [
            models.Index(fields=["span", "start", "-ranked", "player"], name="most_solves"),
            models.Index(fields=["span", "start", "-firsts", "player"], name="most_firsts"),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.span} from {self.start}"
