"""Limits on the processor time of views that may run the solver.

A budget bounds one call of the solver, and a meter bounds a minute's calls by a visitor and by an
address. The time is counted in the database, so every worker and server shares the limits.
"""

import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.functional import cached_property

from gallery.site.errors import Problem
from gallery.site.models import Throttle
from gallery.site.throttling import address_of, count, over_limit, this_minute
from solver.core.limits import WEB_BUDGET

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

FREE_SECONDS = 0.05
"""Each request has this much for nothing, since any page may cost as much."""


class Meter:
    """The processor time of one request: its own thread's, and the solver pool's for it."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.pool_seconds = 0.0
        self._start = time.thread_time()

    @cached_property
    def keys(self) -> dict[str, str]:
        """The throttle of each who is charged."""
        address, session = address_of(self.request), self.request.session
        # Reading a session drops a key that the visitor has made up.
        visitor = (session.keys() and session.session_key) or address
        return {"visitor": f"visitor's work {visitor}", "address": f"address's work {address}"}

    def check(self) -> None:
        """Raises Problem, a 429, past a limit."""
        lately = Throttle.objects.filter(key__in=self.keys.values(), minute=this_minute())
        milliseconds = dict(lately.values_list("key", "count"))
        for who, key in self.keys.items():
            if milliseconds.get(key, 0) > 1000 * (limit := settings.WORK_SECONDS[who]):
                raise over_limit(f"{limit:g} seconds of solving a minute for each {who}")

    def charge(self) -> None:
        """Count the time since the last charge."""
        seconds = time.thread_time() - self._start + self.pool_seconds - FREE_SECONDS
        if seconds > 0:
            for key in self.keys.values():
                count(key, round(1000 * seconds))
        self._start, self.pool_seconds = time.thread_time(), 0


current_meter = ContextVar[Meter]("current_meter")


def metered_move(view: View) -> View:
    """For a view that plays moves. It is charged, but refused only if it asks for `budget_of`."""

    @wraps(view)
    def charged(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        token = current_meter.set(meter := Meter(request))
        try:
            return view(request, *args, **kwargs)
        finally:
            current_meter.reset(token)
            meter.charge()

    return cast(View, charged)


def metered(view: View) -> View:
    """For a view that may run the solver. It is charged, and answers 429 past a limit."""

    @metered_move
    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            current_meter.get().check()
        except Problem as problem:
            return problem.response(request)
        return view(request, *args, **kwargs)

    return cast(View, checked)


def budget_of(request: HttpRequest) -> int:
    """The nodes for a deal or a review. It is all or nothing, so load never changes a verdict.

    Raises Problem past a limit, after which the page sends its moves again.
    """
    current_meter.get(Meter(request)).check()
    return WEB_BUDGET
