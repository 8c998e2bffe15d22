from django.db import models
from django.utils import timezone


class Throttle(models.Model):
    """How often one asker has done one kind of thing in the latest minute in which they did."""

    key = models.CharField(max_length=100, primary_key=True)
    minute = models.PositiveIntegerField()
    count = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return self.key


class Letter(models.Model):
    """An email that waits to be sent."""

    sender = models.TextField()
    recipients = models.JSONField()
    mime = models.BinaryField()
    written_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Letter {self.pk}"
