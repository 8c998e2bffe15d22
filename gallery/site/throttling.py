"""Rate limits. They are counted in the database, so that every server shares them."""

import math
import time
from ipaddress import IPv6Address, IPv6Network

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.db.models import Case, F, IntegerField, When
from django.http import HttpRequest

from gallery.site.errors import Problem
from gallery.site.models import Throttle


def address_of(request: HttpRequest) -> str:
    """Where a request comes from. A household has a whole /64 of IPv6, so that counts as one."""
    text: str = get_adapter().get_client_ip(request)
    if ":" not in text:
        return text
    address = IPv6Address(text)
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


def throttle(request: HttpRequest, kind: str, player_id: int | None = None) -> None:
    """Count a request against settings.THROTTLES, and answer 429 once it is over the limit."""
    limit = settings.THROTTLES[kind]
    asker = address_of(request) if player_id is None else f"player {player_id}"
    if not count(f"{kind} {asker}", 1, limit):
        raise over_limit(f"{limit} a minute")


def count(key: str, amount: int, limit: float = math.inf) -> bool:
    """Add to this minute's count. Gives False, and adds nothing, once it has reached a limit."""
    minute = this_minute()
    rows = Throttle.objects.filter(key=key)
    if limit < math.inf:
        rows = rows.exclude(minute=minute, count__gte=limit)
    total = Case(
        When(minute=minute, then=F("count") + amount), default=amount, output_field=IntegerField()
    )
    if rows.update(minute=minute, count=total):
        return True
    _, is_new = Throttle.objects.get_or_create({"minute": minute, "count": amount}, key=key)
    # Another request may have made the row meanwhile.
    return is_new or bool(rows.update(minute=minute, count=total))


def this_minute() -> int:
    return int(time.time()) // 60


def over_limit(limit: str) -> Problem:
    wait = 60 - int(time.time()) % 60
    return Problem(f"That is over the limit of {limit}. Try again in {wait} s.", 429, wait)
