from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from gallery.editing.curation.models import Curated, Draft, Report
from gallery.play.attempts import Subject
from gallery.play.help import note_help
from gallery.play.models import MILLISECOND, Attempt, HelpKind
from gallery.players.models import BaseReport, Player
from puzzles.models import Curation
from solver.core.sketch import Sketch


def today() -> date:
    """Today in UTC, whatever the site's time zone."""
    return timezone.now().date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(1), time(), UTC)


class DailyQuerySet(models.QuerySet["Daily"]):
    def begun(self) -> Self:
        return self.filter(day__lte=today())

    def unended(self) -> Self:
        return self.filter(day__gte=today())

    def shown(self) -> Self:
        return self.begun().filter(curation__hidden=False)

    def withdrawn(self) -> Self:
        return self.filter(curation__hidden=True)


def free_the_day(collector: Any, field: Any, dailies: Any, using: str) -> None:
    """Deleting a draft deletes its daily too, unless that has begun or the draft was published."""
    unpublished_to_come = models.Q(day__gt=today(), curation__series=None)
    models.CASCADE(collector, field, dailies.filter(unpublished_to_come), using)
    models.SET_NULL(collector, field, dailies.exclude(unpublished_to_come), using)


class Daily(Curated):
    """A day's puzzle, which never changes once its day has begun."""

    day = models.DateField(help_text="Days begin at midnight UTC.")
    draft = models.OneToOneField(Draft, free_the_day, null=True, blank=True, related_name="daily")
    # A picture comes round again once the others have had their turn.
    curation = models.ForeignKey(Curation, models.PROTECT, related_name="+", editable=False)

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
    def is_today(self) -> bool:
        return self.day == today()

    @property
    def has_begun(self) -> bool:
        return self.day <= today()

    @property
    def ends(self) -> datetime:
        return end_of(self.day)

    @property
    def path(self) -> str:
        return f"daily/{self.kind}/{self.day}"

    @property
    def subject(self) -> Subject:
        return Subject(self.path, self.game, self.puzzle)

    @property
    def sketch(self) -> Sketch:
        return self.game.looks.sketch(self.puzzle, self.game.rules.start(self.puzzle))


def address_of(puzzle: str, **kwargs: object) -> str | None:
    """The address in the catalogue of the daily at a path. Any other path costs no query."""
    match puzzle.split("/"):
        case ["daily", kind, day]:
            listed = Daily.objects.filter(kind=kind, day=day, curation__series__isnull=False)
            daily = listed.select_related("curation__series").first()
            return daily.curation.address if daily else None
    return None


def note_copy_seen(attempt: Attempt, **kwargs: object) -> None:
    """Whoever has won a daily has seen the finished picture of its copy in the catalogue."""
    if address := address_of(attempt.subject):
        note_help(attempt.player_id, HelpKind.PICTURE, address, at=attempt.moved_at + MILLISECOND)


class DailyReport(BaseReport):
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="daily_reports"
    )
    daily = models.ForeignKey(Daily, models.CASCADE, related_name="reports")
    reason = models.CharField(max_length=16, choices=Report.Reason)

    class Meta:
        verbose_name = "reported daily"
        verbose_name_plural = "reported dailies"

    def __str__(self) -> str:
        return f"Report of the {self.daily}"
