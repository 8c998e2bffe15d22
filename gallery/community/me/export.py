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
from gallery.players.preferences import DEFAULTS
from gallery.progress.models import ADDRESS, SLASH
from solver.runtime.batches import batched

ACCOUNT = ("username", "email", "first_name", "last_name", "date_joined", "last_login")
PLAYER = ("created_at", "opted_out", "private_replays", "struck", "name_withheld")
TIMES = ("created_at", "started_at", "paused_at", "moved_at", "milliseconds")
MANNER = ("current", "covered", "ranked", "public", "clock_jumped", "clicks", "pure", "helped")
# An attempt's copy of its puzzle stays out: it would tell where the mines of an open game are.
FIELDS = {
    "solves": (
        *("puzzle", "solved_at", "milliseconds", "first"),
        *("pure", "hasty", "retry", "helped", "spoiled"),
    ),
    "attempts": ("subject", "ordinal", "outcome", *TIMES, *MANNER, "log"),
    "help": ("puzzle", "kind", "taken_at"),
    "best_times": (
        *("leaderboard", "measure", "span", "start", "subject", "won_at"),
        *("milliseconds", "three_bv", "clicks", "no_flag"),
    ),
    "likes": ("puzzle", "created_at"),
    "reports": ("puzzle", "created_at", "reason", "message", "status"),
    "daily_reports": ("puzzle", "created_at", "reason", "message", "status"),
    "name_reports": ("name", "created_at", "reason", "message", "status"),
    # Who reported a name, and in what words, is the reporter's own.
    "reports_of_name": ("name", "created_at", "reason", "status"),
    "ratings": (
        *("kind", "value", "deviation", "volatility", "results", "history"),
        *("skills", "grasp", "hardest", "streak", "lost"),
    ),
    "answers": ("puzzle", "answered_at", "round", "move", "right", "topic", "change"),
    "revisions": ("kind", "topic", "stage", "wait"),
    "shared_puzzles": (
        *("key", "created_at", "submitted_at", "record"),
        *("title", "author", "copyright", "licence"),
    ),
    "runs": ("kind", "begun_at", "score", "mistakes"),
}
"""What is given of each kind of row that a player owns."""
DAILY = Concat(Value("daily/"), "daily__kind", SLASH, "daily__day", output_field=CharField())
PUZZLES = dict.fromkeys(("solves", "likes", "reports", "answers"), ADDRESS) | {
    "daily_reports": DAILY
}
CHUNK = 500


def document(user: User | AnonymousUser, player: Player | None) -> Iterator[str]:
    yield f'{{"account": {_json(_account(user))},\n"player": {_json(player and _player(player))}'
    for name, fields in FIELDS.items():
        yield f',\n"{name}": ['
        if player:
            yield from _lines(_rows(player, name, fields))
        yield "]"
    yield "}\n"


def _account(user: User | AnonymousUser) -> dict[str, Any] | None:
    if not user.is_authenticated:
        return None
    emails = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
    return {name: getattr(user, name) for name in ACCOUNT} | {"email_addresses": list(emails)}


def _player(player: Player) -> dict[str, Any]:
    settings = DEFAULTS | player.settings
    return {name: getattr(player, name) for name in PLAYER} | {"settings": settings}


def _rows(player: Player, name: str, fields: tuple[str, ...]) -> Iterator[dict[str, Any]]:
    rows: QuerySet[Any] = getattr(player, name).all()
    if name in PUZZLES:
        yield from rows.annotate(puzzle=PUZZLES[name]).values(*fields).iterator(CHUNK)
    else:
        yield from ({one: getattr(row, one) for one in fields} for row in rows.iterator(CHUNK))


def _lines(rows: Iterator[dict[str, Any]]) -> Iterator[str]:
    comma = ""
    for chunk in batched(map(_json, rows), CHUNK):
        yield f"{comma}\n" + ",\n".join(chunk)
        comma = ","


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)
