"""What happens between `serve` and the first request."""

import gc
import logging
import multiprocessing
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.urls import get_resolver

from gallery.progress.standing import Standing
from puzzles.catalogue import Shelf
from puzzles.locking import locked
from puzzles.models import Series
from puzzles.stores import mapped_censuses
from solver.limits import Refusal

START_LOCK = int.from_bytes(b"foothold")
SECONDS_BETWEEN_CHECKS = 10

logger = logging.getLogger(__name__)


def check_address(host: str, port: int) -> None:
    """Granian would share a taken port in silence, and a first start is long to wait for that."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise Refusal(f"cannot listen on {host}:{port}: {error}") from error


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


def warm_up() -> None:
    """Load once, for every worker to inherit, what its first requests would wait for."""
    get_resolver().check()
    for series in Series.objects.all():
        shelf = Shelf(series)
        shelf.select(among=Standing(shelf, None).nobody).any()
    # Otherwise, now and then, a request waits while the collector walks all that is loaded.
    gc.freeze()


def worker_application() -> WSGIHandler:
    for watch in (_end_with_parent, _keep_index_sound):
        threading.Thread(target=watch, daemon=True).start()
    return WSGIHandler()


def _end_with_parent() -> None:
    """A worker that outlived a killed server would keep its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _keep_index_sound() -> None:
    """A request would rebuild it, but none may come while the health check is failing."""
    while True:
        time.sleep(SECONDS_BETWEEN_CHECKS)
        for files in mapped_censuses():
            try:
                files.ensure()
            except OSError:
                logger.exception("%s cannot be rebuilt", files.folder)
