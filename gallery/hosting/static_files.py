"""Collecting the static files at a start, unless the last collection still stands."""

import inspect
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.storage import storages
from django.core.management import call_command


def collect_if_changed() -> None:
    stamp = Path(settings.DATA_DIR) / "static.sha256"
    if not (stamp.exists() and stamp.read_bytes() == _digest()):
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.write_bytes(_digest())


def _digest() -> bytes:
    """It changes with any source file, with the storage's code, and if a collected file is cut."""
    digest = sha256(Path(inspect.getfile(type(storages["staticfiles"]))).read_bytes())
    sources = (each for finder in finders.get_finders() for each in finder.list([]))
    for name, path in sorted((name, storage.path(name)) for name, storage in sources):
        digest.update(name.encode() + Path(path).read_bytes())
    for collected in sorted(Path(settings.STATIC_ROOT).rglob("*.*")):
        digest.update(f"{collected} {collected.stat().st_size}".encode())
    return digest.hexdigest().encode()
