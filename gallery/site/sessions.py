"""Django's database sessions, read by a prepared query, since every move reads one."""

import json
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.db.models.functions import Now

from puzzles.prepared import prepared


@prepared
def _unexpired(key: str | None) -> QuerySet[Session, tuple[str]]:
    sessions = Session.objects.filter(session_key=key, expire_date__gt=Now())
    return sessions.values_list("session_data")


# The class's name salts the signature of a session's data, so it must stay Django's own.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for (data,) in _unexpired(self.session_key):
            return dict(json.loads(_verified(data, settings.SECRET_KEY)))
        return super().load()


@lru_cache(maxsize=4096)
def _verified(data: str, secret_key: str) -> str:
    """As JSON, so that each request gets a copy of its own."""
    return json.dumps(SessionStore().decode(data))
