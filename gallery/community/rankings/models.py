from django.db import models
from django.urls import get_script_prefix

from gallery.community.rankings import speed
from gallery.play.models import Attempt
from gallery.players.models import Player
from gallery.progress.models import Spanned


class Measure(models.TextChoices):
    TIME = "time", "Time"
    RATE = "3bvs", "3BV/s"
    EFFICIENCY = "efficiency", "Efficiency"
    NO_FLAG = "no-flag", "No-flag"


class BestTime(Spanned):
    """A player's best unaided win on a leaderboard, by one measure.

    It repeats what their attempts say, except on the closed leaderboards under `daily/`.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="best_times", db_index=False)
    leaderboard = models.CharField(
        max_length=100, help_text="Such as race/nonogram or play/no-guess/30x16-99."
    )
    measure = models.CharField(max_length=10, choices=Measure, default=Measure.TIME.value)
    score = models.BigIntegerField(default=0, help_text="The least is the best.")
    subject = models.CharField(max_length=100, help_text="That of the attempt.")
    # A won attempt goes only with its player, so deleting another need not look here.
    attempt = models.ForeignKey(
        Attempt, models.DO_NOTHING, null=True, related_name="+", db_index=False, db_constraint=False
    )
    milliseconds = models.PositiveBigIntegerField()
    won_at = models.DateTimeField()
    three_bv = models.PositiveIntegerField("3BV", default=0, help_text="0 in a game without one.")
    clicks = models.PositiveIntegerField(default=0)
    no_flag = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "span", "start", "leaderboard", "measure"], name="one_best_time"
            )
        ]
        indexes = [
            models.Index(
                fields=["leaderboard", "measure", "span", "start", "score", "won_at"], name="best"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.leaderboard}, {self.span} from {self.start}"

    def get_absolute_url(self) -> str:
        return f"{get_script_prefix()}{self.subject}/"

    @property
    def figures(self) -> dict[str, str]:
        """The win by each measure that it has, as people read it."""
        figures: dict[str, str] = {Measure.TIME: speed.stopwatch(self.milliseconds)}
        if self.three_bv:
            figures[Measure.RATE] = speed.rate(self.three_bv, self.milliseconds)
            figures[Measure.EFFICIENCY] = speed.efficiency(self.three_bv, self.clicks)
        return figures | ({Measure.NO_FLAG: figures[Measure.TIME]} if self.no_flag else {})

    @property
    def figure(self) -> str:
        return self.figures[self.measure]

    @property
    def other_figures(self) -> list[str]:
        units = {Measure.TIME: "", Measure.RATE: " 3BV/s", Measure.EFFICIENCY: " efficiency"}
        figures = self.figures
        others = [one for one in units if figures.get(one, self.figure) != self.figure]
        return [figures[one] + units[one] for one in others] + ["no-flag"] * self.no_flag
