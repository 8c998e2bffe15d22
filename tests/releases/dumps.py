"""Opening the database that a release left. Never edit a dump.

To add one, use every feature of a release until no table is empty, and save SQLite's `.dump`.
"""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection

from gallery.hosting.backups import BACKUP, connected
from gallery.hosting.tables import copy_tables, drop_our_tables

# What the site of 2.0.0.sql had outside its database, and when it was dumped.
SECRET_KEY = "the-secret-key-of-the-dump-of-release-two-and-of-no-real-site"
SESSION_COOKIES = {
    "ada": "ax24izjqld352c09v6i0y64y8ru1ubsl",
    "bob": "rixk1y6knr155rs8f9w1iy4mw6g1rwk0",
    "eve": "pe39m62v0ymhe33fju994etxya2pzhwl",
    "cora": "w8loym8hyzghnxc2b2bonsr048fo54lr",
    "guest": "h9g8ne4sk7dbt2zfw7xya4z4fi2dsekg",
    "other": "fpatbfrz0hpi1sf0wfmsfnknl0peopm7",
}
DUMPED_AT = datetime(2026, 12, 29, 9, 20, tzinfo=UTC)


def database_of(release, folder, more=""):
    """An SQLite file of a release's dump, after some more SQL."""
    dump = Path(__file__).with_name(f"{release}.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(folder / "old.sqlite3")) as old:
        old.executescript(f"PRAGMA synchronous = OFF; {dump} {more}")
    return folder / "old.sqlite3"


def restore(path):
    call_command("restore", path)


def migrate(path):
    """Upgrade in place: make the tests' own database what the release left, and migrate it."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as old:
            old.backup(connection.connection)
    else:
        drop_our_tables()
        with connected(path):
            copy_tables(BACKUP, DEFAULT_DB_ALIAS)
    ContentType.objects.clear_cache()
    call_command("migrate", verbosity=0)
