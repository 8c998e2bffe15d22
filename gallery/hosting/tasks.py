"""Background work, on huey. `serve` runs its consumer; beside another server, use `run_huey`.

The queue only says when to look. What must not be lost, such as mail, is in the database, so a
task may be killed at any moment, and several servers may run it at once.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.conf import settings
from huey import crontab
from huey.contrib.djhuey import db_periodic_task, lock_task

from gallery.catalogue.dataset import refreshing
from gallery.community.daily.choosing import choose_ahead
from gallery.hosting import first_start, health, mail, pruning
from gallery.learn.patterns import counting
from puzzles.index.files import IndexMissing

Job = Callable[[], None]
EVERY_MINUTE, HOURLY = crontab(), crontab(minute="17")


def periodic(schedule: object) -> Callable[[Job], Any]:
    """A task that runs on a schedule and whenever it is called, but never beside itself."""
    return lambda job: db_periodic_task(schedule)(lock_task(job.__name__)(job))


def once_stocked(job: Job) -> Job:
    """For a job that reads the catalogue, and so passes its turn while that is being built."""

    @wraps(job)
    def guarded() -> None:
        if first_start.is_done():
            with suppress(IndexMissing):
                job()

    return guarded


@periodic(EVERY_MINUTE)
def deliver_mail() -> None:
    mail.deliver()


@periodic(EVERY_MINUTE)
def finish_first_start() -> None:
    if not first_start.is_done():
        first_start.stock()
        choose_dailies()
        refresh_downloads()


@periodic(EVERY_MINUTE)
@once_stocked
def mend_index() -> None:
    health.mend_index()


@periodic(EVERY_MINUTE)
@once_stocked
def choose_dailies() -> None:
    choose_ahead()


@periodic(EVERY_MINUTE)
@once_stocked
def count_patterns() -> None:
    counting.refresh()


@periodic(EVERY_MINUTE)
@once_stocked
def refresh_downloads() -> None:
    if settings.KEEP_DOWNLOADS:
        refreshing.refresh()


@periodic(HOURLY)
def prune() -> None:
    pruning.prune()


AT_START = (finish_first_start, deliver_mail, prune, choose_dailies, refresh_downloads)
