"""One of the server's processes. Where it is spawned and not forked, nothing is set up yet."""

import logging
import sys
import threading
import time

from django.apps import apps
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from solver.runners import end_with_parent

SECONDS_BETWEEN_CHECKS = 10
SECONDS_A_TURN = 0.0005
"""A thread gives way at each query. With Python's usual 5 ms to wait for its turn again, a win
beside a busy thread would keep the database locked for a tenth of a second."""

logger = logging.getLogger(__name__)


def load_application(host: str) -> WSGIHandler:
    # A worker that outlived a killed server would keep its port.
    end_with_parent()
    is_forked = apps.ready
    # This sets Django up, and so comes before anything that has models.
    from gallery.wsgi import application

    if not is_forked:
        from gallery.hosting.starting import warm_up

        warm_up()
    sys.setswitchinterval(SECONDS_A_TURN)
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host]
    threading.Thread(target=_keep_index_sound, daemon=True).start()
    return application


def _keep_index_sound() -> None:
    """A request would rebuild it, but none may come while the health check is failing."""
    from puzzles.stores import mapped_censuses

    while True:
        time.sleep(SECONDS_BETWEEN_CHECKS)
        for files in mapped_censuses():
            try:
                files.ensure()
            except OSError:
                logger.exception("%s cannot be rebuilt", files.folder)
