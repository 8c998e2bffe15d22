"""The two queries of every move, written out: the ORM took half of a move's time to build them."""

from typing import Any
from uuid import UUID

from django.db import connection

from gallery.play.models import Attempt

PLAYED_FIELDS = ("record", "view", "log", "move_count", "outcome", "started_at", "moved_at")

OWN_ATTEMPT = """
    SELECT attempt.*, EXISTS (
        SELECT 1 FROM puzzles_curation
        WHERE hidden AND series_id = attempt.series_id AND number = attempt.number
    ) AS is_hidden
    FROM play_attempt attempt JOIN players_player player ON player.id = attempt.player_id
    WHERE attempt.id = %s AND (player.user_id = %s OR player.id = %s AND player.user_id IS NULL)
"""

STORE_MOVES = f"""
    UPDATE play_attempt SET {", ".join(f'"{name}" = %s' for name in PLAYED_FIELDS)}
    WHERE id = %s AND player_id = %s AND move_count = %s AND "current"
"""


def owned(pk: UUID, user_id: int | None, guest_id: int | None) -> tuple[Attempt | None, bool]:
    """The attempt, if it is this account's or this guest's, and whether its puzzle is hidden."""
    found = list(Attempt.objects.raw(OWN_ATTEMPT, [_prepared("id", pk), user_id, guest_id]))
    return (found[0], bool(vars(found[0])["is_hidden"])) if found else (None, False)


def store_moves(attempt: Attempt, before: int) -> bool:
    """False if it has been moved in, restarted or given away since it had `before` moves."""
    values = [_prepared(name, getattr(attempt, name)) for name in (*PLAYED_FIELDS, "id")]
    with connection.cursor() as cursor:
        cursor.execute(STORE_MOVES, [*values, attempt.player_id, before])
        return bool(cursor.rowcount)


def _prepared(name: str, value: object) -> Any:
    return Attempt._meta.get_field(name).get_db_prep_save(value, connection)  # type: ignore[union-attr]
