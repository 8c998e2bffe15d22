"""Running SQL that was built beforehand, for the requests that every game makes."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model


def execute(connection: BaseDatabaseWrapper, sql: str, parameters: Sequence[Any]) -> Any:
    """Gives the cursor.

    On SQLite, Django's own costs more than a simple query. So it is used only when it has
    something to do: to connect, to log, or to refuse a broken transaction.
    """
    is_watched = connection.queries_logged or connection.execute_wrappers
    is_ready = connection.connection and not connection.needs_rollback
    if connection.vendor == "sqlite" and is_ready and not is_watched:
        with connection.wrap_database_errors:
            return connection.connection.execute(_for_sqlite(sql), parameters)
    cursor = connection.cursor()
    cursor.execute(sql, parameters)
    return cursor


@lru_cache(maxsize=1024)
def _for_sqlite(sql: str) -> str:
    return "%".join(part.replace("%s", "?") for part in sql.split("%%"))


def upsert(row: Model, key: Sequence[str] = ("id",), updated: Sequence[str] = ()) -> None:
    """Insert a row or, if its key is taken, update the named fields, or else all of them.

    A win writes eight rows while other writers wait, and `save` would spend longer on their SQL
    than the database does. No signal is sent, and a new row learns its id only if that is the key.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _upsert_of(type(row), row.pk is None, tuple(key), tuple(updated))
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    if row.pk is not None or "id" not in key:
        execute(connection, sql, values)
    elif connection.vendor == "sqlite":
        row.pk = execute(connection, sql, values).lastrowid
    else:
        [(row.pk,)] = execute(connection, f"{sql} RETURNING id", values).fetchall()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


@cache
def _upsert_of(
    model: type[Model], is_new: bool, key: tuple[str, ...], updated: tuple[str, ...]
) -> tuple[str, list[Field[Any, Any]]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if not (is_new and field.primary_key)]
    column = {field.name: f'"{field.column}"' for field in meta.concrete_fields}
    changed = [column[name] for name in updated or column if name not in key]
    sql = (
        f'INSERT INTO "{meta.db_table}" ({", ".join(column[field.name] for field in fields)}) '
        f"VALUES ({', '.join('%s' for _ in fields)}) "
        f"ON CONFLICT ({', '.join(map(column.__getitem__, key))}) "
        f"DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in changed)}"
    )
    return sql, fields
