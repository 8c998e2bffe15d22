"""Keeping a restore and a running site apart, since workers remember what they have read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from django.conf import settings
from django.core.files import locks
from django.db import connection

from solver.core.limits import Refusal

APPLICATION_NAME = "foothold serve"
"""What a site's connections tell PostgreSQL, by which other machines can see that it runs."""


@contextmanager
def serving() -> Iterator[None]:
    """Mark the database as a running site's, once any restore on this machine has ended."""
    with _lock_file() as file:
        locks.lock(file, locks.LOCK_SH)
        os.environ["PGAPPNAME"] = APPLICATION_NAME
        yield


@contextmanager
def site_stopped(source: Path) -> Iterator[None]:
    """Raises Refusal if a site is running on the database, or on the file that is to fill it."""
    with suppress(FileNotFoundError), Path(f"{source}.lock").open("rb") as file:
        if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            raise Refusal(f"the site is running on {source}: stop it first")
    with _lock_file() as file:
        if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB) or _is_served_elsewhere():
            raise Refusal("the site is running on this database: stop it first")
        yield


def _lock_file() -> BinaryIO:
    database = str(connection.settings_dict["NAME"])
    if connection.vendor == "sqlite":
        return Path(f"{database}.lock").open("ab")
    return (settings.DATA_DIR / f"serve-{quote(database, safe='')}.lock").open("ab")


def _is_served_elsewhere() -> bool:
    if connection.vendor == "sqlite":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name = %s"
            " AND pid <> pg_backend_pid()",
            [APPLICATION_NAME],
        )
        return cursor.fetchone() is not None
