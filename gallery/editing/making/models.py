from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from gallery.editing.curation.models import Unlisted
from gallery.play.attempts import Subject
from gallery.players.models import Player

KEY_LENGTH = 14
KEY_SIGNS = "23456789bcdfghjkmnpqrstvwxz"
"""No vowels, so a key spells nothing, and no two signs that look alike."""


def new_key() -> str:
    return get_random_string(KEY_LENGTH, KEY_SIGNS)


class SharedPuzzle(Unlisted):
    """A puzzle that a player made. Only its link leads to it, and it never changes."""

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    maker = models.ForeignKey(Player, models.CASCADE, related_name="shared_puzzles")
    # Not unique, since two people may draw the same thing.
    fingerprint = models.CharField(max_length=32, editable=False)
    difficulty = models.PositiveSmallIntegerField(editable=False)
    created_at = models.DateTimeField("made", default=timezone.now, editable=False)
    submitted_at = models.DateTimeField("submitted", null=True, blank=True, editable=False)

    def __str__(self) -> str:
        """Without its title, which may give the answer away."""
        return f"{self.record['width']}×{self.record['height']} {self.game.name}"

    def get_absolute_url(self) -> str:
        return reverse("shared", args=[self.key])

    @property
    def subject(self) -> Subject:
        return Subject(f"make/{self.key}", self.game, self.puzzle)
