"""The processes of `serve`: granian with its web workers, and huey's consumer.

All are spawned, so each imports this module before Django is set up.
"""

import logging
import multiprocessing
import os
import resource
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import wait

import django
from django.conf import settings
from django.core.management import call_command
from granian import Granian
from granian.constants import HTTPModes, Interfaces, RuntimeModes
from granian.http import HTTP1Settings
from granian.log import LogLevels
from starlette.types import ASGIApp

from solver.runtime.runners import collect_less_often, end_with_parent

SECONDS_TO_STOP = 5
HEADER_SECONDS = 30
"""A connection that sends no whole header for so long is closed, whether it is idle or slow."""
MAX_HEADER = 128 << 10
MOST_FILES = 65_536

logger = logging.getLogger(__name__)


def start_resource_tracker() -> None:
    """Start multiprocessing's helper so that it outlives a closed terminal, and can clean up."""
    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    resource_tracker.ensure_running()
    signal.signal(signal.SIGHUP, usual)


def run_granian(host: str, port: int, workers: int) -> None:
    """Returns at Ctrl-C, at SIGTERM, or when the terminal closes."""
    multiprocessing.set_start_method("spawn", force=True)
    server = Granian(
        "gallery.asgi:application",
        address=host,
        port=port,
        workers=workers,
        interface=Interfaces.ASGI,
        runtime_mode=RuntimeModes.st,
        # Otherwise a connection that never says which version it speaks is never timed out.
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(HEADER_SECONDS * 1000, max_buffer_size=MAX_HEADER),
        # This counts connections, each of which may have a file open as well.
        backpressure=_raise_file_limit() // 2,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_STOP,
        log_level=LogLevels.error,
    )
    server.main_loop_interrupt = _Tick()
    # Granian would take a closed terminal as a request to reload. Under `nohup` it is ignored.
    is_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    at_hangup = signal.SIG_IGN if is_nohup else server.signal_handler_interrupt
    server.on_startup(lambda: signal.signal(signal.SIGHUP, at_hangup))
    server.serve(target_loader=partial(_load_application, host), wrap_loader=False)


class _Tick(threading.Event):
    """Wakes granian's main thread ten times a second, to look at its own flags.

    Any thread may be given a signal, but only the main one handles it, and not while it sleeps.
    """

    def wait(self, timeout: float | None = None) -> bool:
        time.sleep(0.1)
        return True

    def set(self) -> None:
        """It takes no lock, since a signal's handler calls it."""


def _raise_file_limit() -> int:
    """How many files a process may then have open. The usual limit is only 1,024."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_FILES)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def _load_application(host: str) -> ASGIApp:
    _set_up_child()
    from gallery.asgi import application

    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host]
    return application


@contextmanager
def running_tasks() -> Iterator[None]:
    """Keep huey's consumer running. It is killed at the end, which every task can bear."""
    stopping = threading.Event()

    def keep_running() -> None:
        while not stopping.is_set():
            ending = _consume_until(stopping)
            if not stopping.wait(SECONDS_TO_STOP + 1):
                logger.error("The background tasks ended with %s. Restarting.", ending)

    keeper = threading.Thread(target=keep_running)
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()


def _consume_until(stopping: threading.Event) -> OSError | int | None:
    """Gives the consumer's exit code, or why it could not start, as when memory is short."""
    consumer = multiprocessing.get_context("spawn").Process(target=_consume)
    try:
        consumer.start()
    except OSError as error:
        return error
    while not (stopping.is_set() or wait([consumer.sentinel], 0.1)):
        pass
    consumer.kill()
    consumer.join()
    return consumer.exitcode


def _consume() -> None:
    _set_up_child()
    os.nice(10)
    django.setup()
    call_command("run_huey")


def _set_up_child() -> None:
    collect_less_often()
    # Stopping is left to the parent.
    end_with_parent()
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
