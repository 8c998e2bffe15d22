from datetime import date
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from gallery.play.attempts import Subject
from puzzles.models import Credited, game_choices
from solver.game import Game
from solver.games import GAMES
from solver.profile import Profile
from solver.sketch import Sketch


def today() -> date:
    """The day is UTC's, whatever the site's time zone."""
    return timezone.now().date()


class DailyQuerySet(models.QuerySet["Daily"]):
    def begun(self) -> Self:
        return self.filter(day__lte=today())

    def unended(self) -> Self:
        return self.filter(day__gte=today())


class Daily(Credited):
    """A day's puzzle. It is no part of the catalogue, and never changes once its day has begun."""

    kind = models.CharField("game", max_length=32, choices=game_choices, editable=False)
    day = models.DateField(help_text="Days begin at midnight UTC.")
    record = models.JSONField(editable=False)
    code = models.BigIntegerField(editable=False, help_text="The code of its profile.")
    fingerprint = models.CharField(max_length=32, unique=True, editable=False)

    objects = DailyQuerySet.as_manager()

    class Meta:
        verbose_name = "daily puzzle"
        ordering = ["-day", "kind"]
        constraints = [models.UniqueConstraint(fields=["day", "kind"], name="one_puzzle_a_day")]

    def __str__(self) -> str:
        return f"Daily {self.game.name}, {self.day.day} {self.day:%B %Y}"

    def get_absolute_url(self) -> str:
        return reverse("daily", args=[self.kind, self.day])

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.kind]

    @cached_property
    def puzzle(self) -> Any:
        return self.game.read(self.record)

    @property
    def profile(self) -> Profile:
        return Profile.from_code(self.code)

    @property
    def is_today(self) -> bool:
        return self.day == today()

    @property
    def path(self) -> str:
        return f"daily/{self.kind}/{self.day}"

    @property
    def subject(self) -> Subject:
        return Subject(self.path, self.game, self.puzzle, covered=self.is_today)

    @property
    def sketch(self) -> Sketch:
        """What anyone may see: on its day, only how large it is."""
        if not self.is_today:
            return self.game.sketch(self.puzzle, self.game.start(self.puzzle))
        width, height = self.puzzle.size
        return Sketch(width, height, {"covered": [(0, y, width) for y in range(height)]}, {})
