import uuid
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.urls import get_script_prefix
from django.utils import timezone

from gallery.players.models import Player
from puzzles.models import Series, game_choices
from solver.game import Game
from solver.games import GAMES
from solver.play import Move, Outcome, View

UNAIDED = models.Q(hints=0, walkthrough=False, spoiled=False)
"""Of an attempt or a solve."""


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def resumable(self) -> Self:
        return self.filter(current=True, outcome=Outcome.PLAYING, move_count__gt=0)

    def won(self) -> Self:
        return self.filter(outcome=Outcome.WON)


class Attempt(models.Model):
    """One player's one go at a subject. It holds its own copy of the puzzle."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    subject = models.CharField(max_length=100, help_text="The path of the page that plays it.")
    ordinal = models.PositiveIntegerField(default=1, help_text="1 for the player's first go.")
    current = models.BooleanField(default=True, help_text="Whether it is their latest go.")
    series = models.ForeignKey(
        Series, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    number = models.PositiveIntegerField(null=True, blank=True)

    kind = models.CharField("game", max_length=32, choices=game_choices)
    record = models.JSONField()
    rule_set = models.CharField(max_length=32, blank=True, help_text="Set in free play.")
    covered = models.BooleanField(
        default=False, help_text="Whether the board was unseen until the clock started."
    )

    view = models.TextField()
    log = models.JSONField(default=list, help_text="[action, row, column, milliseconds] a move.")
    move_count = models.PositiveIntegerField(default=0)
    outcome = models.CharField(
        max_length=8, choices=[(o.value, o.value) for o in Outcome], default=Outcome.PLAYING.value
    )

    hints = models.PositiveIntegerField(default=0)
    walkthrough = models.BooleanField(default=False)
    spoiled = models.BooleanField(default=False, help_text="Whether they asked for the answer.")

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    moved_at = models.DateTimeField(default=timezone.now)

    # Set when it ends.
    milliseconds = models.PositiveBigIntegerField(null=True, blank=True)
    helped = models.BooleanField(default=False, help_text="In this go or an earlier one.")
    pure = models.BooleanField(default=False, help_text="Won unaided, by provable moves alone.")
    review = models.JSONField(default=dict, blank=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "subject"],
                condition=models.Q(current=True),
                name="one_current_attempt",
            )
        ]
        indexes = [
            models.Index(fields=["player", "subject"], name="attempts_of_a_player"),
            models.Index(fields=["series", "number"], name="attempts_at_a_puzzle"),
            models.Index(fields=["moved_at"], name="latest_attempts"),
            models.Index(
                fields=["player", "moved_at"],
                condition=models.Q(current=True, outcome=Outcome.PLAYING.value),
                name="open_attempts",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.subject}, attempt {self.ordinal}"

    def get_absolute_url(self) -> str:
        return f"{get_script_prefix()}{self.subject}/"

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.kind]

    @cached_property
    def puzzle(self) -> Any:
        return self.game.read(self.record)

    @property
    def first_view(self) -> View:
        return self.game.blank(self.puzzle) if self.rule_set else self.game.start(self.puzzle)

    @property
    def moves(self) -> list[Move]:
        return [Move(action, row, column) for action, row, column, _ in self.log]

    @property
    def is_over(self) -> bool:
        return self.outcome != Outcome.PLAYING

    @property
    def is_undealt(self) -> bool:
        """Whether free play still awaits its first click, and so holds only a placeholder."""
        return bool(self.rule_set) and self.started_at is None

    @property
    def elapsed(self) -> int:
        """Milliseconds on the server's clock."""
        if self.milliseconds is not None:
            return self.milliseconds
        running = timezone.now() - self.started_at if self.started_at else None
        return max(0, round(running.total_seconds() * 1000)) if running else 0
