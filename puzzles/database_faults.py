"""Telling a host, in one line, what is wrong with the database."""

import sqlite3

from django.db import DatabaseError, OperationalError, ProgrammingError, connection

DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
UNWRITABLE = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
)


def sqlite_code(error: BaseException) -> int:
    """SQLite's primary result code, from its own error or Django's wrapping of it; or else 0."""
    return int(getattr(error.__cause__ or error, "sqlite_errorcode", 0)) & 0xFF


def database_fault(error: DatabaseError) -> str | None:
    """None where the fault is likelier the program's, and so deserves its traceback."""
    cause = str(error).partition("\n")[0]
    if sqlite_code(error) in DAMAGED:
        return f"the database is damaged ({cause}): use `restore --replace` with a backup"
    if sqlite_code(error) in UNWRITABLE:
        advice = "see that its disk has room, and that this user may write to it and its folder"
    elif isinstance(error, OperationalError) and connection.connection is None:
        advice = "see that its server is running, and check DATABASE_URL"
    elif isinstance(error, OperationalError | ProgrammingError):
        advice = "if it is out of date, run `migrate`"
    else:
        return None
    return f"the database cannot be used ({cause}): {advice}"
