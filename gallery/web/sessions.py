"""Django's database sessions, read by a prepared query, since every move reads one."""

import json
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from puzzles.prepared import prepared


@prepared
def _unexpired(key: str | None, now: datetime) -> QuerySet[Session, tuple[str]]:
    return Session.objects.filter(session_key=key, expire_date__gt=now).values_list("session_data")


# The class's name salts the signature of a session's data, so it must stay Django's own.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for (data,) in _unexpired(self.session_key, timezone.now()):
            return dict(json.loads(_verified(data, settings.SECRET_KEY)))
        return super().load()


@lru_cache(maxsize=4096)
def _verified(data: str, secret_key: str) -> str:
    """As JSON, so that each request gets a copy of its own."""
    return json.dumps(SessionStore().decode(data))
