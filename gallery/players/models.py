from django.conf import settings
from django.db import models
from django.utils import timezone

from puzzles.prepared import prepared


class PlayerQuerySet(models.QuerySet["Player"]):
    def locking(self) -> models.QuerySet["Player", tuple[int]]:
        return self.select_for_update(no_key=True).order_by("pk").values_list("pk")

    def lock(self) -> list[int]:
        """Hold these players until the transaction ends. Do so before changing what they own."""
        return [pk for (pk,) in self.locking()]


class Player(models.Model):
    """An account that has played, or a guest."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    opted_out = models.BooleanField(
        default=False, help_text="Their own choice to be named nowhere on the site."
    )
    struck = models.BooleanField(
        default=False, help_text="Takes them off the rankings, and their name off their solves."
    )

    objects = PlayerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.user.get_username() if self.user else "a guest"

    @property
    def is_guest(self) -> bool:
        return self.user_id is None


@prepared
def lock_player(pk: int) -> models.QuerySet[Player, tuple[int]]:
    """Like `lock`, for one player. It gives nothing if they are gone."""
    return Player.objects.filter(pk=pk).locking()


NAMED = models.Q(player__user__isnull=False, player__opted_out=False, player__struck=False)
"""Whether other visitors may see the name of a row's player."""


def public_name() -> models.Case:
    """The name of a row's player, or else null."""
    return models.Case(models.When(NAMED, then="player__user__username"))
