"""All that the site holds about a player, as one JSON document that is never whole in memory."""

import json
from collections.abc import Iterator
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.models import AnonymousUser, User
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import CharField, QuerySet, Value
from django.db.models.functions import Concat

from gallery.players.models import Player
from solver.batches import batched

ACCOUNT = ("username", "email", "date_joined", "last_login")
PLAYER = ("created_at", "opted_out", "struck")
HELP = ("hints", "walkthrough", "spoiled")
TIMES = ("created_at", "started_at", "moved_at", "milliseconds")
# An attempt's copy of its puzzle stays out: it would tell where the mines of an open game are.
FIELDS = {
    "solves": ("puzzle", "solved_at", "milliseconds", "first", "pure", "hasty", *HELP),
    "attempts": ("subject", "ordinal", "outcome", *TIMES, "pure", *HELP, "log"),
    "likes": ("puzzle", "created_at"),
    "reports": ("puzzle", "created_at", "reason", "message", "status"),
}
"""What is given of each kind of row that a player owns."""
SLASH = Value("/")
ADDRESS = Concat("series__kind", SLASH, "series__shape", SLASH, "number", output_field=CharField())
CHUNK = 500


def document(user: User | AnonymousUser, player: Player | None) -> Iterator[str]:
    settings = {name: getattr(player, name) for name in PLAYER} if player else None
    yield f'{{"account": {_json(_account(user))},\n"player": {_json(settings)}'
    for name, fields in FIELDS.items():
        yield f',\n"{name}": ['
        if player:
            yield from _lines(getattr(player, name).annotate(puzzle=ADDRESS).values(*fields))
        yield "]"
    yield "}\n"


def _account(user: User | AnonymousUser) -> dict[str, Any] | None:
    if not user.is_authenticated:
        return None
    emails = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
    return {name: getattr(user, name) for name in ACCOUNT} | {"email_addresses": list(emails)}


def _lines(rows: QuerySet[Any]) -> Iterator[str]:
    comma = ""
    for chunk in batched(map(_json, rows.iterator(CHUNK)), CHUNK):
        yield f"{comma}\n" + ",\n".join(chunk)
        comma = ","


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)
