from django.conf import settings
from django.db import models
from django.utils import timezone


class Player(models.Model):
    """An account that has played, or a guest."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.user.get_username() if self.user else "a guest"

    @property
    def is_guest(self) -> bool:
        return self.user_id is None
