"""Forgetting what is no longer needed: idle guests, old sessions, and visitors' addresses."""

from datetime import timedelta

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from gallery.editing.making.models import SharedPuzzle
from gallery.hosting.batches import batches
from gallery.play.models import Attempt, Help
from gallery.players.models import Player
from gallery.site.models import Throttle
from gallery.site.throttling import this_minute

USUAL_IDLE = timedelta(seconds=settings.SESSION_COOKIE_AGE)


def prune(idle: timedelta = USUAL_IDLE) -> tuple[int, int]:
    """Gives how many guests and throttles went. No solve is removed."""
    throttles, _ = Throttle.objects.filter(minute__lt=this_minute()).delete()
    prune_cache()
    call_command("clearsessions")
    return prune_guests(idle), throttles


def prune_cache() -> None:
    """The keys of sign-in throttles hold addresses, and Django culls only a cache that is full."""
    table = connection.ops.quote_name(str(settings.CACHES["default"]["LOCATION"]))
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE expires < %s", [now])


def prune_guests(idle: timedelta) -> int:
    since = timezone.now() - idle
    played = Attempt.objects.filter(player=OuterRef("pk"), moved_at__gte=since)
    # A drill, a walkthrough or an answer is help, and makes no attempt.
    helped = Help.objects.filter(player=OuterRef("pk"), taken_at__gte=since)
    made = SharedPuzzle.objects.filter(maker=OuterRef("pk"), created_at__gte=since)
    guests = Player.objects.filter(user=None, created_at__lt=since)
    abandoned = guests.filter(~Exists(played), ~Exists(helped), ~Exists(made))
    pruned = 0
    for batch in batches(abandoned, "Pruning"):
        with transaction.atomic():
            # Asked again under the lock, since one of them may have just come back.
            held = abandoned.filter(pk__in=batch).lock()
            Player.objects.filter(pk__in=held).delete()
        pruned += len(held)
    return pruned
