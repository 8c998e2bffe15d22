"""Making processes take turns: by a file on one machine, or by the database across several."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from django.core.files import locks
from django.db import connection, transaction


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for a lock among processes. The system lets go of it when its holder dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def hold_lock(name: str) -> None:
    """Wait for a lock, and keep it until the transaction ends. It guards what has no row yet.

    SQLite needs none, as its transactions already run one at a time.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])


@contextmanager
def queued_transaction() -> Iterator[None]:
    """A transaction that gets SQLite's one write lock as soon as the last of its kind lets go.

    SQLite has a waiting writer sleep and try again, so in a crowd one may starve for seconds.
    """
    is_queued = connection.vendor == "sqlite" and not connection.in_atomic_block
    queue = Path(f"{connection.settings_dict['NAME']}.queue")
    with locked(queue) if is_queued else nullcontext(), transaction.atomic():
        yield
