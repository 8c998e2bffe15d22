from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files import locks


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for a lock among processes. The system lets go of it when its holder dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
