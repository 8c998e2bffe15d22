from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from gallery.editing.curation.models import Unlisted
from gallery.play.attempts import Subject
from gallery.players.models import Player
from puzzles.identity import is_withdrawn
from puzzles.models import Credited, Curation

KEY_LENGTH = 14
KEY_SIGNS = "23456789bcdfghjkmnpqrstvwxz"
"""No vowels, so a key spells nothing, and no two signs that look alike."""


def new_key() -> str:
    return get_random_string(KEY_LENGTH, KEY_SIGNS)


class SharedPuzzle(Unlisted, Credited):
    """A puzzle that a player made. Only its link leads to it, and it never changes.

    Anyone may draw any puzzle, so the maker's words stay on the link until they submit it.
    From then on it shows its curation's. Either way it is off the site if the puzzle is hidden.
    """

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    maker = models.ForeignKey(Player, models.CASCADE, related_name="shared_puzzles")
    # Not unique, since two people may draw the same thing.
    fingerprint = models.CharField(max_length=32, editable=False)
    difficulty = models.PositiveSmallIntegerField(editable=False)
    created_at = models.DateTimeField("made", default=timezone.now, editable=False)
    submitted_at = models.DateTimeField("submitted", null=True, blank=True, editable=False)
    curation = models.ForeignKey(
        Curation, models.SET_NULL, null=True, related_name="+", editable=False
    )

    def __str__(self) -> str:
        """Without its title, which may give the answer away."""
        return f"{self.record['width']}×{self.record['height']} {self.game.name}"

    def get_absolute_url(self) -> str:
        return reverse("shared", args=[self.key])

    @property
    def credit(self) -> Credited:
        return self.curation or self

    @property
    def revealed_title(self) -> str:
        return self.curation.revealed_title if self.curation else self.title

    @property
    def published(self) -> Curation | None:
        """Its place in the catalogue, once the curators have given it one."""
        curation = self.curation
        return curation if curation and curation.series_id and not curation.hidden else None

    @property
    def hidden(self) -> bool:
        return is_withdrawn(self.game, self.puzzle)

    @property
    def subject(self) -> Subject:
        return Subject(f"make/{self.key}", self.game, self.puzzle)
