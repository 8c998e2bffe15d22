"""What must go with a deleted account, though no foreign key takes it."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest

from gallery.players.models import Player
from gallery.site.models import Letter


def forget_in_history(instance: User, **kwargs: object) -> None:
    """The admin's history keeps what staff did to an account, but no longer whose it was."""
    for row in (instance, *Player.objects.filter(user=instance)):
        kind = ContentType.objects.get_for_model(row)
        entries = LogEntry.objects.filter(content_type=kind, object_id=str(row.pk))
        entries.update(object_repr="a deleted account")


def keep_name_out_of_session(request: HttpRequest, **kwargs: object) -> None:
    """allauth notes what was typed to sign in, and a session may outlast its account."""
    for record in request.session.get("account_authentication_methods", []):
        record.pop("username", None)
        record.pop("email", None)


def drop_letters(instance: User, **kwargs: object) -> None:
    """Mail that still waits to be sent to the account."""
    others = EmailAddress.objects.filter(user=instance).values_list("email", flat=True)
    addresses = {instance.email.lower(), *others}
    waiting = Letter.objects.values_list("pk", "recipients")
    theirs = [pk for pk, to in waiting if addresses.intersection(map(str.lower, to))]
    Letter.objects.filter(pk__in=theirs).delete()
