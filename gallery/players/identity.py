"""Which player a request comes from, and what becomes of a guest who signs in."""

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from gallery.players.models import Player, lock_player
from gallery.site.errors import Problem
from gallery.site.throttling import throttle
from puzzles.prepared import prepared

GUEST_KEY = "guest"
RENEWED_KEY = "renewed"
GONE = "You have signed in, or deleted your record, elsewhere. Please reload the page."

meeting = Signal()
"""Sent with `guest` and `player` before `merging`, while each still owns what is theirs."""

merging = Signal()
"""Sent with `guest` and `player` just before the guest is deleted: move what the guest owns."""


def player_of(request: HttpRequest) -> Player | None:
    """The request's player, or None for someone who has only browsed. It makes nothing."""
    if "_player" not in vars(request):
        ids = user_or_guest(request)
        vars(request)["_player"] = next(iter(_players(*ids)), None) if any(ids) else None
    player: Player | None = vars(request)["_player"]
    return player


def user_or_guest(request: HttpRequest) -> tuple[int | None, int | None]:
    """The id of the request's account or else of its guest, without the query of `player_of`."""
    if SESSION_KEY in request.session and request.user.is_authenticated:
        return request.user.pk, None
    return None, request.session.get(GUEST_KEY)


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


def _new_player(request: HttpRequest) -> Player:
    if request.user.is_authenticated:
        return Player.objects.get_or_create(user=request.user)[0]
    throttle(request, "guests")
    guest = Player.objects.create()
    request.session[GUEST_KEY] = guest.pk
    return guest


@prepared
def _players(user_id: int | None, guest_id: int | None) -> QuerySet[Player]:
    if guest_id is None:
        return Player.objects.filter(user=user_id, user__isnull=False)
    return Player.objects.filter(pk=guest_id, user=None)


@transaction.atomic
def adopt_guest(request: HttpRequest, user: User, **kwargs: object) -> None:
    vars(request).pop("_player", None)
    guest_id = request.session.pop(GUEST_KEY, None)
    if guest_id is None:
        return
    both = Player.objects.filter(Q(pk=guest_id, user=None) | Q(user=user))
    held = {one.is_guest: one for one in both.select_for_update().order_by("pk")}
    guest, player = held.get(True), held.get(False)
    if guest is None:
        return
    if player:
        meeting.send(Player, guest=guest, player=player)
        merging.send(Player, guest=guest, player=player)
        guest.delete()
    else:
        guest.user = user
        guest.save(update_fields=["user"])
