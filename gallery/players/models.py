from django.conf import settings
from django.db import models
from django.utils import timezone


class PlayerQuerySet(models.QuerySet["Player"]):
    def lock(self) -> list[int]:
        """Hold these players until the transaction ends. Do so before changing what they own."""
        return list(self.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))


class Player(models.Model):
    """An account that has played, or a guest."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    guest_key = models.CharField(max_length=64, null=True, blank=True, unique=True, editable=False)
    """A hash of a guest's session key."""
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    opted_out = models.BooleanField(
        default=False, help_text="Their own choice to be named nowhere on the site."
    )
    private_replays = models.BooleanField(
        default=False, db_default=False, help_text="Their own choice to show nobody a replay."
    )
    struck = models.BooleanField(
        default=False, help_text="Takes them off the rankings, and their name off their solves."
    )
    name_withheld = models.BooleanField(
        default=False, db_default=False, help_text="Hides their name until they choose another."
    )
    settings = models.JSONField(default=dict, db_default={}, editable=False)
    """Those of preferences.py that they have chosen."""

    objects = PlayerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.user.get_username() if self.user else "a guest"

    @property
    def is_guest(self) -> bool:
        return self.user_id is None


def lock_player(pk: int) -> bool:
    """Like `lock`, for one player. False if they are gone."""
    return bool(Player.objects.filter(pk=pk).lock())


NAMED = models.Q(
    player__user__isnull=False,
    player__opted_out=False,
    player__struck=False,
    player__name_withheld=False,
)
"""Whether other visitors may see the name of a row's player."""


def public_name() -> models.Case:
    """The name of a row's player, or else null."""
    return models.Case(models.When(NAMED, then="player__user__username"))


class NameClaim(models.Model):
    """An account's hold on every spelling of its name, so that `Ada` cannot join beside `ada`.

    It is no index on the accounts themselves, because a database may hold such a pair already.
    The later of the two then has no claim, and signs in by its exact name.
    """

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    folded = models.TextField(unique=True)

    def __str__(self) -> str:
        return self.folded


class InheritedAddress(models.Model):
    """An email address from before addresses had to be confirmed.

    It serves its account as a confirmed one would, until another account confirms it.
    """

    address = models.OneToOneField("account.EmailAddress", models.CASCADE, primary_key=True)

    def __str__(self) -> str:
        return str(self.address)


class BaseReport(models.Model):
    """A complaint that waits for a curator. It outlives the player who sent it."""

    class Status(models.TextChoices):
        OPEN = "open"
        RESOLVED = "resolved"
        DISMISSED = "dismissed"

    message = models.TextField(blank=True, max_length=1000)
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField("sent", default=timezone.now)

    class Meta:
        abstract = True


class NameReport(BaseReport):
    class Reason(models.TextChoices):
        OFFENSIVE = "offensive", "It is offensive"
        IMPOSTOR = "impostor", "It passes for someone else"
        OTHER = "other", "Something else"

    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="name_reports"
    )
    named = models.ForeignKey(Player, models.CASCADE, related_name="reports_of_name")
    name = models.CharField(max_length=150, help_text="As it was when it was reported.")
    reason = models.CharField(max_length=16, choices=Reason)

    class Meta:
        verbose_name = "reported name"

    def __str__(self) -> str:
        # The admin's history keeps this text, which must not outlast the account.
        return f"Report {self.pk} of a name"
