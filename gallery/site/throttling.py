"""Rate limits. They are counted in the database, so that every server shares them."""

import time
from ipaddress import IPv6Address, IPv6Network

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.http import HttpRequest

from gallery.site.errors import Problem
from puzzles.statements import execute

# The ORM cannot say this in one statement, and building its two took a quarter of a first move.
COUNT_ONE = """
    INSERT INTO gallery_throttle AS was ("key", "minute", "count") VALUES (%s, %s, 1)
    ON CONFLICT ("key") DO UPDATE SET
        "minute" = excluded."minute",
        "count" = CASE WHEN was."minute" = excluded."minute" THEN was."count" + 1 ELSE 1 END
    WHERE was."minute" != excluded."minute" OR was."count" < %s
"""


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
    key = f"{kind} {asker}"
    minute, second = divmod(int(time.time()), 60)
    if not execute(connections[DEFAULT_DB_ALIAS], COUNT_ONE, [key, minute, limit]).rowcount:
        wait = 60 - second
        message = f"That is over the limit of {limit} a minute. Try again in {wait} s."
        raise Problem(message, 429, retry_after=wait)
