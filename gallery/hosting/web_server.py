"""Granian, which speaks HTTP, with the gateway as its application."""

import sys
from contextlib import suppress
from functools import partial

import django
from django.apps import apps
from granian import Granian
from granian.constants import HTTPModes, Interfaces, RuntimeModes
from granian.http import HTTP1Settings
from granian.log import LogLevels

from gallery.catalogue.dataset.sending import FileSender
from gallery.hosting.supervisor import ignore_hangups
from gallery.hosting.wire import Meeting
from solver.runtime.runners import end_with_parent

SECONDS_TO_STOP = 5
HEADER_SECONDS = 30
"""A connection that sends no whole header for so long is closed, whether it is idle or slow."""
MAX_HEADER = 128 << 10
MOST_FILES = 65_536


def serve(host: str, port: int, meeting: Meeting, at_once: int) -> None:
    """Run granian, which starts the gateway's process and replaces it if it dies."""
    server = Granian(
        "foothold",
        address=host,
        port=port,
        # Granian's other interfaces drop a header that is not ASCII, and so all of its cookies.
        interface=Interfaces.ASGINL,
        runtime_mode=RuntimeModes.st,
        # Otherwise a connection that never says which version it speaks is never timed out.
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(HEADER_SECONDS * 1000, max_buffer_size=MAX_HEADER),
        # Connections, each of which may have a download open as well.
        backpressure=_raise_file_limit() // 2,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_STOP,
        log_level=LogLevels.error,
    )
    # Granian would take a closed terminal as a request to reload.
    server.on_startup(ignore_hangups)
    server.serve(target_loader=partial(_load_gateway, meeting, at_once), wrap_loader=False)


def _raise_file_limit() -> int:
    """How many files a process may then have open. The usual limit is only 1,024."""
    if sys.platform == "win32":
        return MOST_FILES
    import resource

    usual, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_FILES)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        return wanted
    return usual


def _load_gateway(meeting: Meeting, at_once: int) -> FileSender:
    end_with_parent()
    # The views name their lanes, and a process that was spawned has not loaded them.
    if not apps.ready:
        django.setup()
    from gallery.catalogue.dataset.downloads import public_folder
    from gallery.hosting.gateway import Gateway

    return FileSender(Gateway(meeting, at_once), public_folder())
