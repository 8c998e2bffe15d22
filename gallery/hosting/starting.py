"""What happens between `serve` and the first request."""

import asyncio
import gc
import signal
import socket
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from types import FrameType

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse
from sse_starlette.sse import AppStatus

from gallery.hosting.environment import unwritable
from gallery.progress.standing import Standing
from gallery.site.solver_pool import pool
from puzzles.catalogue import Shelf
from puzzles.index.files import IndexMissing
from puzzles.locking import locked
from puzzles.models import Series
from solver.core.limits import Refusal
from solver.runtime.kernels import NotCached, cached_only

START_LOCK = int.from_bytes(b"foothold")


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
            # This ends the advisory lock.
            connection.close()


def is_upgrading() -> bool:
    """Whether the database is an earlier release's. A new one is not."""
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return bool(plan and executor.loader.applied_migrations)


@asynccontextmanager
async def lifespan(application: object) -> AsyncIterator[None]:
    """A web worker's life. It first loads what every page needs, but no game's kernels.

    The solver's pool loads those, and this process only the few that it comes to call.
    """
    # A thread that wants the GIL after each query would wait 5 ms for it every time.
    sys.setswitchinterval(0.001)
    _end_streams_at_sigterm()
    await asyncio.to_thread(_warm_up)
    pool().submit(int)
    yield
    # It must wait, or a process that is still starting would find its queues gone, and say so.
    pool().shutdown(cancel_futures=True)


def _end_streams_at_sigterm() -> None:
    """A server that stops waits for its answers to end, and an event stream never would."""
    stop_server = signal.getsignal(signal.SIGTERM)
    if not callable(stop_server):
        return

    def stop(number: int, frame: FrameType | None) -> None:
        AppStatus.should_exit = True
        stop_server(number, frame)

    signal.signal(signal.SIGTERM, stop)


def _warm_up() -> None:
    reverse("home")
    try:
        with cached_only(), suppress(NotCached, IndexMissing):
            for shelf in map(Shelf, Series.objects.all()):
                shelf.select(among=Standing(shelf, None).nobody).any()
    finally:
        connection.close()
    # Otherwise, now and then, a request waits while the collector walks all that is loaded.
    gc.freeze()
