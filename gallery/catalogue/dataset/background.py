"""The background process that keeps the downloads fresh for as long as a server runs."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import close_old_connections

from gallery.catalogue.dataset import refreshing
from puzzles.index.files import IndexMissing

SECONDS_AFTER_FAILURE = 600

logger = logging.getLogger(__name__)


@contextmanager
def keeping_downloads() -> Iterator[None]:
    """Keep the downloads beside a server other than `serve`, which has a job for that."""
    if not settings.KEEP_DOWNLOADS:
        yield
        return
    command = [sys.executable, "-m", "django", "make_downloads", "--beside", str(os.getpid())]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, env=environment) as keeper:
        try:
            yield
        finally:
            # It has nothing to save, and at its priority a polite exit could keep us waiting.
            keeper.kill()


def keep_for_parent() -> None:
    keep(os.getppid())


def keep(parent: int) -> None:
    """Refresh the downloads every few seconds, for as long as a parent process lives."""

    def leave_if_orphaned(*progress: object) -> None:
        if os.getppid() != parent:
            sys.exit()

    resume_at = 0.0
    while True:
        leave_if_orphaned()
        close_old_connections()
        try:
            refreshing.refresh(leave_if_orphaned, only_withdraw=time.monotonic() < resume_at)
        except IndexMissing:
            pass  # Another job is rebuilding it.
        except Exception:
            # Go on withdrawing stale files, but do not fill a full disk again at once.
            if time.monotonic() >= resume_at:
                logger.exception("The dataset's downloads cannot be made")
                resume_at = time.monotonic() + SECONDS_AFTER_FAILURE
        time.sleep(refreshing.LOOK_EVERY)
