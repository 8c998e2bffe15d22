"""A process that runs Django, on one request at a time.

It has no other thread to wait for, so the solver in one worker holds up no move in another.
"""

import gc
import multiprocessing
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.cache import close_caches
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, reset_queries

from gallery.hosting.wire import Environ, Meeting, packed, read_each
from solver.runtime.runners import end_with_parent

BUFFER = 1 << 16


def work(host: str, meeting: Meeting) -> None:
    """Answer the gateway for ever. Where a worker is spawned, nothing is set up yet."""
    application = load_application(host)
    # The supervisor's job sends it.
    settings.EMAIL_BACKEND = "gallery.hosting.mail.QueueBackend"
    while True:
        answer_gateway(application, meeting)


def load_application(host: str) -> WSGIHandler:
    """Django, set up and warm, in a process that ends when its parent does."""
    end_with_parent()
    # This sets Django up, and so comes before anything that has models.
    from gallery.wsgi import application

    # A forked worker inherits the supervisor's warmth.
    if multiprocessing.get_start_method() != "fork":
        from gallery.hosting.starting import warm_up

        warm_up()
    # A page makes thousands of objects that die with it: the usual 700 would sift them often.
    gc.set_threshold(20_000)
    _drop_idle_receivers()
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host]
    return application


def _drop_idle_receivers() -> None:
    """Django runs these at every request, where they take a twentieth of a move and do nothing."""
    # Connections have no age limit, and a broken one is closed when its request finishes.
    request_started.disconnect(close_old_connections)
    # The cache is in the database.
    request_finished.disconnect(close_caches)
    if not settings.DEBUG:
        request_started.disconnect(reset_queries)


def answer_gateway(application: Callable[..., Any], meeting: Meeting) -> None:
    """Returns when the gateway has gone."""
    with (
        suppress(ConnectionError),
        meeting.join() as link,
        link.makefile("rb") as requests,
        link.makefile("wb", BUFFER) as answers,
    ):
        for environ, body in read_each(requests):
            answers.writelines(map(packed, _answer(application, environ, body)))
            answers.flush()


def _answer(application: Callable[..., Any], environ: Environ, body: bytes) -> Iterator[object]:
    environ |= {"wsgi.input": BytesIO(body), "wsgi.errors": sys.stderr}
    begun: list[Any] = []
    response = application(environ, lambda *status_and_headers: begun.extend(status_and_headers))
    try:
        status, headers = begun
        # These give plain strings too: a safe string could not be packed.
        yield int(status[:3]), [(name.lower(), value.strip()) for name, value in headers]
        yield from response
    finally:
        if hasattr(response, "close"):
            response.close()
    yield None
