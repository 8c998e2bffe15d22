"""Which player a request comes from, and what becomes of a guest who signs in.

A guest is known by their session's key. Its data would not do, since that is signed, and cannot be
read once the site has another secret key.
"""

from hashlib import sha256

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from gallery.players.models import Player, lock_player
from gallery.site.errors import Problem
from gallery.site.throttling import throttle

RENEWED_KEY = "renewed"
GONE = "You have signed in, or deleted your record, elsewhere. Please reload the page."

meeting = Signal()
"""Sent with `guest` and `player` before `merging`, while each still owns what is theirs."""

merging = Signal()
"""Sent with `guest` and `player` just before the guest is deleted: move what the guest owns."""


def guest_key(session_key: str | None) -> str:
    return sha256((session_key or "").encode()).hexdigest()


def player_of(request: HttpRequest) -> Player | None:
    """The request's player, or None for someone who has only browsed. It makes nothing."""
    if "_player" not in vars(request):
        vars(request)["_player"] = _find_player(request)
    player: Player | None = vars(request)["_player"]
    return player


def ensure_player(request: HttpRequest) -> Player:
    player = vars(request)["_player"] = player_of(request) or _new_player(request)
    renew_session(request)
    return player


def hold(player_id: int) -> None:
    """Lock a request's player, who may have been merged or deleted since it began."""
    if not lock_player(player_id):
        raise Problem(GONE, 404)


def throttle_player(request: HttpRequest, kind: str) -> None:
    """Count a request against a limit.

    Players who share an address, as in a school, each have a limit of their own.
    """
    player = player_of(request)
    throttle(request, kind, player.pk if player else None)


def renew_session(request: HttpRequest) -> None:
    """Keep a returning player's session alive.

    A session lasts from its last change, and is all that ties a guest to their record.
    """
    today = timezone.now().date().isoformat()
    if request.session.get(RENEWED_KEY) != today:
        request.session[RENEWED_KEY] = today


def _find_player(request: HttpRequest) -> Player | None:
    # Asking for the user loads the session, which drops a key that is unknown or has expired.
    if request.user.is_authenticated:
        return Player.objects.filter(user=request.user).first()
    key = request.session.session_key
    return Player.objects.filter(guest_key=guest_key(key), user=None).first() if key else None


def _new_player(request: HttpRequest) -> Player:
    if request.user.is_authenticated:
        return Player.objects.get_or_create(user=request.user)[0]
    throttle(request, "guests")
    if SESSION_KEY in request.session:
        # Its account is switched off or gone, and must not come back in the guest's place.
        request.session.clear()
    if not request.session.session_key:
        request.session.create()
    return Player.objects.get_or_create(guest_key=guest_key(request.session.session_key))[0]


@transaction.atomic
def adopt_guest(request: HttpRequest, user: User, **kwargs: object) -> None:
    vars(request).pop("_player", None)
    # Signing in has given the session a new key, so the guest's is only in the cookie.
    key = guest_key(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    both = Player.objects.filter(Q(guest_key=key) | Q(user=user))
    held = {one.is_guest: one for one in both.select_for_update().order_by("pk")}
    guest, player = held.get(True), held.get(False)
    if guest is None:
        return
    if player:
        meeting.send(Player, guest=guest, player=player)
        merging.send(Player, guest=guest, player=player)
        guest.delete()
    else:
        guest.user, guest.guest_key = user, None
        guest.save(update_fields=["user", "guest_key"])
