"""The slow work that `serve` does outside requests. To add some, add a line to `jobs`."""

import logging
import os
import sys
import time
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from django.conf import settings
from django.db import close_old_connections
from django.utils.module_loading import import_string

from puzzles.index.files import IndexMissing

SECONDS_AFTER_FAILURE = 30

logger = logging.getLogger(__name__)


class Priority(Enum):
    USUAL = auto()
    LOW = auto()
    IDLE = auto()
    """A request that wakes takes the core at once. Not for a job that writes to the database."""

    def adopt(self) -> None:
        if self is not Priority.USUAL and sys.platform != "win32":
            os.nice(5 if self is Priority.LOW else 19)
        if self is Priority.IDLE and sys.platform == "linux":
            with suppress(OSError):
                os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


class Job(NamedTuple):
    """A function that is called again and again in a process of its own.

    It may be killed at any moment, and several servers may run it at once.
    """

    function: str
    """Its dotted path."""
    seconds_between: float
    priority: Priority = Priority.USUAL
    needs_catalogue: bool = True
    """Whether it must wait for a first start to end."""

    def run(self) -> None:
        self.priority.adopt()
        function = import_string(self.function)
        while True:
            try:
                # As before a request, so that a dropped connection is replaced.
                close_old_connections()
                function()
            except IndexMissing:
                pass  # Another job is rebuilding it.
            except Exception:
                logger.exception("%s failed", self.function)
                time.sleep(SECONDS_AFTER_FAILURE)
            time.sleep(self.seconds_between)


def call_by_name(function: str) -> None:
    import_string(function)()


def jobs() -> list[Job]:
    downloads = Job("gallery.catalogue.dataset.background.keep_for_parent", 0, Priority.IDLE)
    return [
        Job("gallery.hosting.mail.deliver", 1, needs_catalogue=False),
        Job("gallery.hosting.health.mend_index", 2, Priority.LOW),
        Job("gallery.community.daily.choosing.choose_ahead", 60, Priority.LOW),
        Job("gallery.learn.patterns.counting.refresh", 10, Priority.LOW),
        *([downloads] if settings.KEEP_DOWNLOADS else []),
    ]
