"""Backups. Each is an SQLite database, whatever the site runs on, so migrations can update it."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.utils import ConnectionHandler

from gallery.players.models import Player
from puzzles.models import Series
from solver.batches import batched
from solver.limits import Refusal

BACKUP = "backup"
ROWS_AT_ONCE = 2000


def back_up(path: Path) -> None:
    """The database at one moment, taken while the site runs. The file is whole or absent."""
    if path.exists():
        raise Refusal(f"{path}: there is a file there already")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder) / "backup"
        partial.touch(mode=0o600)
        if connection.vendor == "sqlite":
            _snapshot(Path(connection.settings_dict["NAME"]), partial)
        else:
            with _migrated(partial), transaction.atomic():
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                _copy(DEFAULT_DB_ALIAS, BACKUP)
        partial.rename(path)


def restore(path: Path, *, replace: bool = False) -> None:
    """Make the database what a backup holds, in one transaction. The backup is only read."""
    with tempfile.TemporaryDirectory() as folder:
        _snapshot(path, copy := Path(folder) / "backup")
        call_command("migrate", verbosity=0)
        if not replace and any(model.objects.exists() for model in (Series, Player, User)):
            raise Refusal("the database is in use: add --replace to discard all that it holds")
        with _migrated(copy):
            _copy(BACKUP, DEFAULT_DB_ALIAS)
    ContentType.objects.clear_cache()


def _snapshot(source: Path, target: Path) -> None:
    if not source.is_file():
        raise Refusal(f"{source}: there is no such file")
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode = DELETE")
            [damage] = new.execute("PRAGMA quick_check(1)").fetchone()
            new.execute("SELECT 1 FROM puzzles_series, django_migrations LIMIT 1")
    except sqlite3.Error as error:
        raise Refusal(f"{source}: this is not a whole Foothold database ({error})") from error
    if damage != "ok":
        raise Refusal(f"{source}: the file is damaged ({' '.join(damage.split())})")


@contextmanager
def _migrated(path: Path) -> Iterator[None]:
    """Connect to an SQLite file as BACKUP, brought up to this release."""
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections[BACKUP] = ConnectionHandler({DEFAULT_DB_ALIAS: {}, BACKUP: database})[BACKUP]
    try:
        loader = MigrationLoader(connections[BACKUP])
        if unknown := loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise Refusal(f"the backup is from a later release: it has {'.'.join(min(unknown))}")
        call_command("migrate", database=BACKUP, verbosity=0)
        yield
    finally:
        connections[BACKUP].close()
        del connections[BACKUP]


def _stored_models() -> list[type[models.Model]]:
    every = apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.managed and not model._meta.proxy]


def _copy(source: str, target: str) -> None:
    """Row for row, ids included. Unlike saving models, it fires no signal and restamps no date."""
    database, stored = connections[target], _stored_models()
    tables = [model._meta.db_table for model in stored]
    with transaction.atomic(target), database.cursor() as cursor:
        database.ops.execute_sql_flush(database.ops.sql_flush(no_style(), tables))
        for model, table in zip(stored, tables, strict=True):
            fields = model._meta.concrete_fields
            columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
            insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
            rows = model._base_manager.using(source).values_list(*(f.attname for f in fields))
            prepared = (
                [f.get_db_prep_save(value, database) for f, value in zip(fields, row, strict=True)]
                for row in rows.order_by().iterator(ROWS_AT_ONCE)
            )
            for batch in batched(prepared, ROWS_AT_ONCE):
                cursor.executemany(insert, batch)
        for statement in database.ops.sequence_reset_sql(no_style(), stored):
            cursor.execute(statement)
