from contextlib import suppress
from pathlib import Path

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


class HostingConfig(AppConfig):
    name = "gallery.hosting"

    def ready(self) -> None:
        connection_created.connect(keep_private)


def keep_private(connection: BaseDatabaseWrapper, **signal: object) -> None:
    """Let only its owner read an SQLite database, since it holds live session keys."""
    if connection.vendor == "sqlite":
        for suffix in ("", "-wal", "-shm"):
            path = Path(f"{connection.settings_dict['NAME']}{suffix}")
            with suppress(OSError):
                if (mode := path.stat().st_mode) & 0o077:
                    path.chmod(mode & 0o700)
