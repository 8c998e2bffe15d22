"""Backups. Each is an SQLite database, whatever the site runs on, so migrations can update it."""

import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.utils import ConnectionHandler

from gallery.hosting.occupancy import site_stopped
from gallery.hosting.tables import copy_tables, drop_our_tables, last_migrations
from gallery.players.models import Player
from puzzles.database_faults import DAMAGED, UNWRITABLE, sqlite_code
from puzzles.gaps import highest_number, leave_gap
from puzzles.models import Series
from solver.core.limits import Refusal

BACKUP = "backup"
MOVED = "moved-to-postgresql"
"""A file in the data folder, which says that its SQLite database is no longer the site's."""


def back_up(path: Path) -> None:
    """The database at one moment, taken while the site runs. The file is whole or absent."""
    if path.exists():
        raise Refusal(f"{path}: there is a file there already")
    with _scratch_file(path.parent) as partial:
        if connection.vendor == "sqlite":
            _snapshot(Path(connection.settings_dict["NAME"]), partial)
        else:
            with connected(partial), transaction.atomic():
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                copy_tables(DEFAULT_DB_ALIAS, BACKUP)
        partial.rename(path)


def restore(path: Path, *, replace: bool = False) -> int:
    """Make the database what a backup holds, or else leave it alone. The backup is only read.

    To replace a database it need not be readable, since that is when a backup is wanted.
    Returns how many numbers new puzzles will skip.
    """
    is_sqlite, highest = connection.vendor == "sqlite", 0
    database = Path(connection.settings_dict["NAME"]).resolve()
    folder = database.parent if is_sqlite else settings.DATA_DIR
    with site_stopped(path), _scratch_file(folder) as copy:
        # Noted before any query, which would make a missing file this user's.
        owner = (database if is_sqlite and database.exists() else folder).stat()
        if not replace and _is_in_use():
            raise Refusal("the database is in use: add --replace to discard all that it holds")
        with suppress(DatabaseError):
            highest = highest_number()
        is_move = not is_sqlite and not highest and _is_the_live_file(path)
        _snapshot(path, copy)
        with connected(copy):
            last_migrations(BACKUP)
            call_command("migrate", database=BACKUP, verbosity=0)
            skipped = 0 if is_move else leave_gap(BACKUP, highest)
            if not is_sqlite:
                with transaction.atomic():
                    drop_our_tables()
                    copy_tables(BACKUP, DEFAULT_DB_ALIAS)
        if is_sqlite:
            _replace_file(database, copy, owner)
        else:
            (settings.DATA_DIR / MOVED).touch()
    ContentType.objects.clear_cache()
    return skipped


def _is_in_use() -> bool:
    tables = connection.introspection.table_names()
    return any(m._meta.db_table in tables and m.objects.exists() for m in (Series, Player, User))


def _is_the_live_file(path: Path) -> bool:
    """Whether it is the site's own SQLite file, and so has all that was ever published."""
    is_own = path.resolve() == (settings.DATA_DIR / "foothold.sqlite3").resolve()
    return is_own and not (settings.DATA_DIR / MOVED).exists()


def _replace_file(database: Path, copy: Path, owner: os.stat_result) -> None:
    connection.close()
    if sys.platform != "win32" and os.geteuid() == 0:
        # Root may restore for the site's own user.
        os.chown(copy, owner.st_uid, owner.st_gid)
    # SQLite would replay the old file's log over the new one.
    for suffix in ("-wal", "-shm", "-journal"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    copy.replace(database)


@contextmanager
def _scratch_file(folder: Path) -> Iterator[Path]:
    """A private, empty file, which is removed unless it has been renamed."""
    try:
        with tempfile.TemporaryDirectory(dir=folder) as inner:
            (path := Path(inner) / "backup").touch(mode=0o600)
            yield path
    except OSError as error:
        raise Refusal(f"{folder}: a file cannot be written there ({error.strerror})") from error
    except (sqlite3.Error, DatabaseError) as error:
        if sqlite_code(error) not in UNWRITABLE:
            raise
        raise Refusal(f"{folder}: the disk is full, or cannot be written ({error})") from error


def _snapshot(source: Path, target: Path) -> None:
    if not source.is_file():
        raise Refusal(f"{source}: there is no such file")
    try:
        with closing(sqlite3.connect(source)) as old:
            old.execute("SELECT 1 FROM puzzles_series, django_migrations LIMIT 1")
    except sqlite3.Error as error:
        unread = sqlite_code(error) in UNWRITABLE
        fault = "it cannot be opened" if unread else "this is not a whole Foothold database"
        raise Refusal(f"{source}: {fault} ({error})") from error
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode = DELETE")
            [damage] = new.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        if sqlite_code(error) not in DAMAGED:
            raise
        damage = str(error)
    if damage != "ok":
        raise Refusal(f"{source}: the file is damaged ({' '.join(damage.split())})")


@contextmanager
def connected(path: Path) -> Iterator[None]:
    """Connect to an SQLite file as BACKUP."""
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections[BACKUP] = ConnectionHandler({DEFAULT_DB_ALIAS: {}, BACKUP: database})[BACKUP]
    try:
        yield
    finally:
        connections[BACKUP].close()
        del connections[BACKUP]
