"""The process that `serve` is: it runs the site and each job in a child, and keeps them running."""

import logging
import multiprocessing
import signal
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import django
from django.apps import apps
from django.conf import settings

from solver.runtime.runners import end_with_parent

LONGEST_PAUSE = 60
"""Seconds. The pause before a restart doubles up to this, for a child that keeps dying young."""

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Child:
    name: str
    run: Callable[[], object]
    """It must pickle without Django, for systems that do not fork."""
    grace: float = 0
    """Seconds that it is given to end by itself."""
    is_due: Callable[[], bool] = lambda: True
    """Asked in the supervisor, before each start."""
    process: BaseProcess | None = None
    started_at: float = 0
    pause: float = 0

    def start(self) -> None:
        self.process = multiprocessing.Process(target=_live, args=[self.run], name=self.name)
        self.started_at = time.monotonic()
        self.process.start()

    def revive(self) -> None:
        """Start it if it is due, and its pause after ending is over."""
        if self.process and not self.process.is_alive():
            if not self.is_due():
                self.process = None
                return
            is_young = time.monotonic() - self.started_at < LONGEST_PAUSE
            self.pause = min(2 * self.pause or 1, LONGEST_PAUSE) if is_young else 1
            ending = "%s ended with status %s, and starts again in %g s"
            logger.error(ending, self.name, self.process.exitcode, self.pause)
            self.process, self.started_at = None, time.monotonic() + self.pause
        if not self.process and time.monotonic() >= self.started_at and self.is_due():
            self.start()

    def stop(self) -> None:
        if self.process and self.process.is_alive():
            self.process.terminate()
            self.process.join(self.grace)
            self.process.kill()
            self.process.join()


def supervise(children: list[Child]) -> None:
    """Return at Ctrl-C, at SIGTERM, or when the terminal closes, with every child ended."""
    asked_to_stop: list[int] = []
    for number in _stopping_signals():
        signal.signal(number, lambda number, frame: asked_to_stop.append(number))
    try:
        while not asked_to_stop:
            for child in children:
                child.revive()
            wait([child.process.sentinel for child in children if child.process], timeout=0.2)
    finally:
        for child in reversed(children):
            child.stop()


def _stopping_signals() -> Iterable[signal.Signals]:
    yield from (signal.SIGINT, signal.SIGTERM)
    # Under `nohup` the host has asked for the site to outlive the terminal.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        yield signal.SIGHUP


def ignore_hangups() -> None:
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_IGN)


def _live(run: Callable[[], object]) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # The terminal's signals are for the supervisor alone, which stops its children in order.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    ignore_hangups()
    end_with_parent()
    if not apps.ready:
        django.setup()
    settings.BUILD_INDEX_ON_DEMAND = False
    run()
