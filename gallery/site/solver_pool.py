"""A pool of processes for the solver's heavy calls.

Much of the solver is plain Python. On a request's own thread it would hold the GIL, and so slow
every other request of its worker.
"""

import multiprocessing
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import connection

from gallery.site.errors import Problem
from gallery.site.metering import current_meter
from gallery.site.outages import BUSY
from gallery.site.solver_process import set_up_process, timed

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MOST_CALLS = 12
"""Of a worker, running or waiting. Each holds one of its threads."""
MOST_CALLS_EACH = 4

_turns = threading.Condition()
_calling: list[str] = []
_running: set[str] = set()


def in_pool(
    function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """Call a function in the pool, and charge the `metered` view that asks for the time.

    Outside such a view, or outside a web worker, it is simply called.
    The function must not use the database, and it, its arguments and its result must pickle.
    """
    call = partial(function, *args, **kwargs)
    if not (settings.SOLVER_PROCESSES and (meter := current_meter.get(None))):
        return call()
    # The cookie tells apart the newcomers of a class. No limit rests on it, as it can be forged.
    caller = meter.keys["visitor"] + meter.request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    # PostgreSQL's connection goes back to its own pool meanwhile.
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()
    with _turn_of(caller) as has_waited:
        if has_waited:
            meter.check()
        may_compile = not hasattr(meter.request, "arrivals")
        try:
            outcome, seconds = pool().submit(timed, call, may_compile).result()
        except (RuntimeError, CancelledError) as error:
            # Either the worker is stopping, or a process was killed and a new pool is needed.
            if isinstance(error, BrokenExecutor):
                pool.cache_clear()
            raise Problem(BUSY, 503, retry_after=1) from None
        meter.pool_seconds += seconds
        meter.charge()
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


@cache
def pool() -> ProcessPoolExecutor:
    spawning = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(settings.SOLVER_PROCESSES, spawning, set_up_process)


@contextmanager
def _turn_of(caller: str) -> Iterator[bool]:
    """One call at a time for each visitor, which leaves the rest of the pool to others.

    Gives whether this call had to wait.
    """
    with _turns:
        if len(_calling) >= MOST_CALLS or _calling.count(caller) >= MOST_CALLS_EACH:
            raise Problem(BUSY, 503, retry_after=1)
        has_waited = caller in _calling
        _calling.append(caller)
        _turns.wait_for(lambda: caller not in _running)
        _running.add(caller)
    try:
        yield has_waited
    finally:
        with _turns:
            _calling.remove(caller)
            _running.remove(caller)
            _turns.notify_all()
