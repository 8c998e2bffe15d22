"""What happens between `serve` and the first request."""

import gc
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.template import engines
from django.template.loader import get_template
from django.urls import reverse

from gallery.hosting.environment import unwritable
from gallery.progress.standing import Standing
from puzzles.catalogue import Shelf
from puzzles.index.files import CensusFiles
from puzzles.locking import locked
from puzzles.models import Series
from solver.core.limits import Refusal

START_LOCK = int.from_bytes(b"foothold")
BUSY_TEMPLATES = (
    "base.html",
    *(f"{part}/*.html" for part in ("boards", "browsing", "crowd", "filters", "home", "play")),
)


def check_address(host: str, port: int) -> None:
    """Refuse an address on which the server cannot listen.

    Granian would share a taken port in silence, and a first start is long to wait for that.
    """
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise Refusal(f"cannot listen on {host}:{port}: {error}") from error


def check_data_folder() -> None:
    try:
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        raise Refusal(str(unwritable(settings.DATA_DIR, error))) from error


@contextmanager
def sole_starter() -> Iterator[None]:
    """Wait for any other start that shares the data folder or the database."""
    with locked(settings.DATA_DIR / "start.lock"):
        if connection.vendor == "postgresql":
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [START_LOCK])
        try:
            yield
        finally:
            # This ends the advisory lock, and keeps forked workers from sharing a connection.
            connection.close()


def is_upgrading() -> bool:
    """Whether the database is an earlier release's. A new one is not."""
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return bool(plan and executor.loader.applied_migrations)


def warm_up() -> None:
    """Load once, for every worker to inherit, what its first requests would wait for."""
    reverse("home")
    for folder in map(Path, engines["django"].template_dirs):
        for path in chain.from_iterable(map(folder.glob, BUSY_TEMPLATES)):
            get_template(path.relative_to(folder).as_posix())
    for series in Series.objects.all():
        # In a first start, the index may be another process's to build.
        if not series.is_census or CensusFiles(series.game, series.form.size).is_sound():
            shelf = Shelf(series)
            shelf.select(among=Standing(shelf, None).nobody).any()
    # Otherwise, now and then, a request waits while the collector walks all that is loaded.
    gc.freeze()
