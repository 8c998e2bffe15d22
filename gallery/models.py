from django.db import models


class Throttle(models.Model):
    """How often one asker has done one kind of thing in the latest minute in which they did."""

    key = models.CharField(max_length=100, primary_key=True)
    minute = models.PositiveIntegerField()
    count = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return self.key
