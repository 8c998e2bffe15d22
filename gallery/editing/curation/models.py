from typing import Any, Self

from django.db import models
from django.db.models import Count, Exists
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from gallery.players.models import BaseReport, Player
from gallery.progress.models import Solve
from puzzles.identity import curation_of
from puzzles.models import SAME_PUZZLE, Addressed, Curation, Theme, game_choices, is_hidden
from solver.core.profile import Profile
from solver.game import Game
from solver.games import GAMES

OWN_SIZE = "size"


def destinations(blank: str = "Its size’s series, or else Pictures") -> list[Any]:
    """Where a draft may be published. A theme stands for its game's pictures."""
    return [
        ("", blank),
        (OWN_SIZE, "Its size’s series, even a new one"),
        ("Pictures", Theme.choices),
    ]


class Unlisted(models.Model):
    """A vetted puzzle that is kept outside the catalogue."""

    kind = models.CharField("game", max_length=32, choices=game_choices, editable=False)
    record = models.JSONField(editable=False)
    code = models.BigIntegerField(editable=False, help_text="The code of its profile.")

    class Meta:
        abstract = True

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.kind]

    @cached_property
    def puzzle(self) -> Any:
        return self.game.read(self.record)

    @property
    def profile(self) -> Profile:
        return Profile.from_code(self.code)


class Curated(Unlisted):
    """A puzzle in the curators' hands. Its credit and visibility are those of its curation."""

    curation = models.OneToOneField(Curation, models.PROTECT, related_name="+", editable=False)

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.curation_id is None:
            self.curation, _ = curation_of(self.game, self.puzzle)
        super().save(*args, **kwargs)


class Draft(Curated):
    """A puzzle that awaits review. Publishing vets it again."""

    shape = models.CharField(max_length=32, editable=False)
    source = models.CharField(max_length=300, editable=False)
    created_at = models.DateTimeField("made", default=timezone.now, editable=False)
    destination = models.CharField(
        "series",
        max_length=20,
        choices=destinations,
        blank=True,
        help_text="Pictures may have any size, and keep their titles until the win.",
    )
    collection = models.ForeignKey(
        "Collection", models.SET_NULL, null=True, blank=True, related_name="+"
    )

    def __str__(self) -> str:
        return self.curation.revealed_title or f"{self.shape} {self.game.name}, draft {self.pk}"


class CollectionQuerySet(models.QuerySet["Collection"]):
    def public(self) -> Self:
        return self.filter(public=True)


class Collection(models.Model):
    title = models.CharField(max_length=100)
    slug = models.SlugField(max_length=100, unique=True)
    description = models.TextField(blank=True, max_length=1000)
    group = models.CharField(
        max_length=100,
        blank=True,
        help_text="Collections that share a group are listed compactly, under this name.",
    )
    position = models.PositiveSmallIntegerField(default=0, help_text="The lowest is listed first.")
    public = models.BooleanField(default=True, help_text="Clear this while you prepare it.")

    objects = CollectionQuerySet.as_manager()

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("collection", args=[self.slug])


class MemberQuerySet(models.QuerySet["Member"]):
    def visible(self) -> Self:
        return self.exclude(is_hidden())

    def solved_by(self, player: Player | None) -> Self:
        if player is None:
            return self.none()
        return self.filter(Exists(Solve.objects.filter(player=player, **SAME_PUZZLE)))

    def unsolved_by(self, player: Player | None) -> Self:
        return self.exclude(pk__in=self.solved_by(player))

    def counts(self) -> models.QuerySet["Member", Any]:
        """Each collection's id, with how many of these it has."""
        return self.order_by().values_list("collection").annotate(Count("pk"))


class Member(Addressed):
    """A puzzle's place in a collection."""

    collection = models.ForeignKey(
        Collection, models.CASCADE, related_name="members", db_index=False
    )
    position = models.PositiveIntegerField()

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(
                fields=["collection", "series", "number"], name="once_in_a_collection"
            ),
            models.UniqueConstraint(fields=["collection", "position"], name="one_per_position"),
        ]


class Starter(models.Model):
    """Says that a start has made this collection once, so that deleting it lasts."""

    slug = models.SlugField(max_length=100, primary_key=True)

    def __str__(self) -> str:
        return self.slug


class Like(Addressed):
    player = models.ForeignKey(Player, models.CASCADE, related_name="likes", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "series", "number"], name="one_like_each")
        ]
        indexes = [models.Index(fields=["series", "number"], name="likes_of_a_puzzle")]


class Report(Addressed, BaseReport):
    """A player's complaint about a puzzle. It outlives the player."""

    class Reason(models.TextChoices):
        OFFENSIVE = "offensive", "It is offensive"
        CREDIT = "credit", "Its credit or licence is wrong"
        GUESS = "guess", "It seems to need a guess"
        OTHER = "other", "Something else"

    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="reports"
    )
    reason = models.CharField(max_length=16, choices=Reason)

    class Meta:
        indexes = [models.Index(fields=["status", "created_at"], name="queue_of_reports")]
