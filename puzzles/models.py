"""Series, the puzzles that are rows, and what curators say of any puzzle."""

import uuid
from functools import cache
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from solver.census.taking import effort_in, is_census
from solver.core.grid import Size
from solver.game import Game
from solver.games import GAMES
from solver.generation.recipe import Shape

PICTURES = "pictures"
"""Stands for the shape in the address of a series of pictures, which mixes sizes."""
TYPICAL_PICTURE = Shape(Size(20, 20))


def game_choices() -> list[tuple[str, str]]:
    return [(game.slug, game.name) for game in GAMES.values()]


class SeriesQuerySet(models.QuerySet["Series"]):
    def in_order(self) -> list["Series"]:
        """As the site lists them: by game, then from small to large, with pictures last."""
        return sorted(self, key=lambda series: series.place)


class Series(models.Model):
    kind = models.CharField("game", max_length=32, choices=game_choices, editable=False)
    shape = models.CharField(max_length=32, editable=False)
    name = models.CharField(max_length=60, blank=True, help_text="Such as Beginner.")
    count = models.PositiveIntegerField(
        default=0, editable=False, help_text="How many puzzles it has, hidden ones included."
    )
    stocked = models.BooleanField(
        default=False, editable=False, help_text="Whether it has been given its default puzzles."
    )
    # Ids come back after a restore or in a new database, so what processes cache is keyed by this.
    identity = models.UUIDField(default=uuid.uuid4, editable=False)

    objects = SeriesQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "series"
        constraints = [models.UniqueConstraint(fields=["kind", "shape"], name="one_series_a_shape")]

    def __str__(self) -> str:
        if self.is_pictures and not self.name:
            return f"{self.game.name} {PICTURES}"
        return f"{self.label} {self.game.name}"

    def get_absolute_url(self) -> str:
        return reverse("wall", args=[self.slug])

    @property
    def slug(self) -> str:
        return f"{self.kind}/{self.shape}"

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.kind]

    @property
    def is_pictures(self) -> bool:
        """Whether it holds pictures, which have any size, a theme, and a title to be won."""
        return self.shape == PICTURES

    @cached_property
    def form(self) -> Shape:
        """The shape of its puzzles. For pictures it is only typical: ask each for its own."""
        return TYPICAL_PICTURE if self.is_pictures else Shape.parse(self.shape)

    @cached_property
    def is_census(self) -> bool:
        return is_census(self.game, self.form)

    @property
    def effort_name(self) -> str:
        """What its puzzles' effort measures, such as depth or rounds."""
        return effort_in(self.game, self.form)

    @property
    def label(self) -> str:
        return self.name or self.shape.replace("x", "×").capitalize()

    @property
    def place(self) -> tuple[int, ...]:
        size, mines = self.form
        return list(GAMES).index(self.kind), self.is_pictures, size.area, size.width, mines or 0


class Gap(models.Model):
    """Numbers that a restore left unused, since they may have been given after its backup.

    A new puzzle's number is its place in its series, plus the lengths of all the gaps.
    """

    length = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.length:,} unused numbers"


class Addressed(models.Model):
    """A row about one puzzle, which may be in a census and so have no row of its own."""

    series = models.ForeignKey(Series, models.PROTECT, related_name="+", db_index=False)
    number = models.PositiveIntegerField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.address

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.series.slug, self.number])

    @property
    def address(self) -> str:
        return f"{self.series.slug}/{self.number}"


class Puzzle(Addressed):
    """A generated or imported puzzle. Only `publishing.publish` makes one, and none changes."""

    record = models.JSONField()
    code = models.BigIntegerField(help_text="The code of its profile.")
    difficulty = models.PositiveSmallIntegerField(default=0)
    patterns = models.BigIntegerField(default=0, help_text="A bit for each pattern that it has.")
    fingerprint = models.CharField(max_length=32, unique=True)
    published_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "number"], name="one_per_address")]


class Credited(models.Model):
    title = models.CharField(max_length=200, blank=True)
    author = models.CharField(max_length=200, blank=True)
    copyright = models.CharField(max_length=200, blank=True)
    licence = models.CharField(max_length=200, blank=True)

    class Meta:
        abstract = True

    @property
    def credit_line(self) -> str:
        """Whose it is and on what terms, for where there is room for one line."""
        author = self.author and f"By {self.author}"
        return " · ".join(filter(None, [author, self.copyright, self.licence]))


class Theme(models.TextChoices):
    ANIMALS = "animals"
    NATURE = "nature", "Nature and weather"
    FOOD = "food", "Food and drink"
    TRANSPORT = "transport"
    BUILDINGS = "buildings", "Buildings and places"
    HOME = "home", "Home and clothes"
    TOOLS = "tools", "Tools and machines"
    SCIENCE = "science", "Science and health"
    PLAY = "play", "Sport and games"
    ARTS = "arts", "Music, art and writing"
    PEOPLE = "people"
    TALES = "tales", "Tales and treasure"
    OTHER = "other"


class Curation(Addressed, Credited):
    """The one home of a puzzle's credit and visibility, wherever the puzzle appears.

    It is known by the puzzle's fingerprint until publishing gives it the address instead.
    A puzzle has a row only once there is a use for one: see `identity`.
    """

    series = models.ForeignKey(  # type: ignore[assignment]
        Series, models.PROTECT, null=True, related_name="+", db_index=False
    )
    number = models.PositiveIntegerField(default=0)
    fingerprint = models.CharField(
        max_length=32, null=True, blank=True, unique=True, editable=False
    )
    # Apart from `title`, so that code which knows nothing of pictures cannot give one away.
    secret_title = models.CharField(
        max_length=200, blank=True, help_text="Shown at the win, or with the answer."
    )
    theme = models.CharField(max_length=20, choices=Theme, blank=True)
    hidden = models.BooleanField(
        default=False, help_text="Takes it off the site. Its number and its solves stay."
    )
    hidden_at = models.DateTimeField(null=True, editable=False)
    featured = models.BooleanField(default=False, help_text="Shows it on the home page.")
    note = models.TextField(blank=True, max_length=2000)

    class Meta:
        verbose_name = "curated puzzle"
        constraints = [
            models.UniqueConstraint(fields=["series", "number"], name="one_curation_a_puzzle"),
            models.CheckConstraint(
                condition=models.Q(series=None, number=0, fingerprint__isnull=False)
                | models.Q(series__isnull=False, number__gt=0, fingerprint=None),
                name="an_address_or_a_fingerprint",
            ),
        ]
        indexes = [
            models.Index(
                fields=["series", "number"], condition=models.Q(hidden=True), name="hidden_puzzles"
            ),
            models.Index(
                fields=["series", "number"], condition=models.Q(featured=True), name="featured"
            ),
        ]

    def __str__(self) -> str:
        return self.fingerprint or self.address

    def save(self, *, update_fields: Any = None, **kwargs: Any) -> None:
        self.hidden_at = (self.hidden_at or timezone.now()) if self.hidden else None
        if update_fields and "hidden" in update_fields:
            update_fields = {*update_fields, "hidden_at"}
        super().save(update_fields=update_fields, **kwargs)

    @property
    def title_field(self) -> str:
        return "secret_title" if self.series and self.series.is_pictures else "title"

    @property
    def revealed_title(self) -> str:
        """The title for someone who has solved the puzzle, or is given its answer."""
        return self.secret_title or self.title


SAME_PUZZLE = {"series": models.OuterRef("series"), "number": models.OuterRef("number")}
"""Filters a subquery to the rows about the outer row's puzzle."""


@cache
def is_hidden() -> models.Exists:
    """Whether the puzzle that a row is about is hidden."""
    return models.Exists(Curation.objects.filter(hidden=True, **SAME_PUZZLE))
