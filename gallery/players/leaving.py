"""What must go with a deleted account, though no foreign key takes it."""

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType

from gallery.players.models import Player


def forget_in_history(instance: User, **kwargs: object) -> None:
    """The admin's history keeps what staff did to an account, but no longer whose it was."""
    for row in (instance, *Player.objects.filter(user=instance)):
        kind = ContentType.objects.get_for_model(row)
        entries = LogEntry.objects.filter(content_type=kind, object_id=str(row.pk))
        entries.update(object_repr="a deleted account")
