from django.db import models
from django.urls import get_script_prefix

from gallery.progress.models import Spanned


class BestTime(Spanned):
    """A player's fastest unaided win on a leaderboard. It repeats what their attempts say."""

    leaderboard = models.CharField(
        max_length=100, help_text="Such as daily/nonogram or play/no-guess/30x16-99."
    )
    subject = models.CharField(max_length=100, help_text="That of the attempt.")
    milliseconds = models.PositiveBigIntegerField()
    won_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "span", "start", "leaderboard"], name="one_best_time"
            )
        ]
        indexes = [
            models.Index(
                fields=["leaderboard", "span", "start", "milliseconds", "won_at"], name="fastest"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.leaderboard}, {self.span} from {self.start}"

    def get_absolute_url(self) -> str:
        return f"{get_script_prefix()}{self.subject}/"
