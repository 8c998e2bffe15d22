"""The queries that every move runs, which are worth compiling once."""

from collections.abc import Sequence
from functools import cache
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Q, QuerySet

from gallery.play.models import Attempt
from puzzles.models import is_hidden
from puzzles.prepared import prepared
from puzzles.statements import execute

FIELDS = {field.name: field for field in Attempt._meta.concrete_fields}


def owned(pk: UUID, user_id: int | None, guest_id: int | None) -> QuerySet[Attempt]:
    """The attempt, if it is this account's or else this guest's."""
    owner = Q(player=guest_id, player__user=None) if user_id is None else Q(player__user=user_id)
    return Attempt.objects.filter(owner, pk=pk)


@prepared
def playable(pk: UUID, user_id: int | None, guest_id: int | None) -> QuerySet[Attempt]:
    return owned(pk, user_id, guest_id).exclude(is_hidden())


def store(attempt: Attempt, names: Sequence[str], before: int) -> bool:
    """Save some fields of an attempt.

    False if it has been moved in, restarted or given away since it had `before` moves.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    values = [
        FIELDS[name].get_db_prep_save(getattr(attempt, name), connection) for name in (*names, "id")
    ]
    values += [attempt.player_id, before]
    return bool(execute(connection, _update(tuple(names)), values).rowcount)


@cache
def _update(names: tuple[str, ...]) -> str:
    assignments = ", ".join(f'"{name}" = %s' for name in names)
    return (
        f"UPDATE play_attempt SET {assignments} "
        'WHERE id = %s AND player_id = %s AND move_count = %s AND "current"'
    )
