"""Faults of the machine, such as a full disk. Each gets a 503 that says so, and one line of log."""

import errno
import logging
import sqlite3
import time

from django.db import OperationalError

FULL = "The site has no room left on its disk, so nothing can be saved. Please try again later."
BUSY = "The site is very busy. Please try again in a moment."
UNREACHABLE = "The site cannot reach its database. Please try again in a moment."
POSTGRESQL_DISK_FULL = "53100"
SECONDS_BETWEEN_LINES = 60


def outage_in(error: BaseException | None) -> str | None:
    """What to tell a visitor, if an outage lies behind an error."""
    found = None
    while error:
        sqlite_code = getattr(error, "sqlite_errorcode", 0)
        if (
            # SQLite reports an I/O error when it has no room for its shared memory.
            sqlite_code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
            or getattr(error, "sqlstate", "") == POSTGRESQL_DISK_FULL
            or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT)
        ):
            return FULL
        if sqlite_code & 0xFF == sqlite3.SQLITE_BUSY:
            return BUSY
        # SQLite calls a mistake in a query operational too.
        if isinstance(error, OperationalError) and not isinstance(error.__cause__, sqlite3.Error):
            found = UNREACHABLE
        error = error.__cause__ or error.__context__
    return found


class OutageFilter(logging.Filter):
    """Logs an outage once a minute, with no traceback, and a 503 that the site chose not at all."""

    def __init__(self) -> None:
        super().__init__()
        self._logged_at: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if not (outage := outage_in(error)):
            return bool(error) or getattr(record, "status_code", None) != 503
        now = time.monotonic()
        if now - self._logged_at.get(outage, -SECONDS_BETWEEN_LINES) < SECONDS_BETWEEN_LINES:
            return False
        self._logged_at[outage] = now
        record.msg, record.args = "%s (%r)", (outage.partition(".")[0], error)
        record.exc_info = record.exc_text = None
        return True
