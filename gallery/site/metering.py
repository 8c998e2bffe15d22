"""Sharing the processor among visitors, in views that may run the solver.

A budget bounds one call of the solver, and a gauge bounds all the calls of a visitor, of an
address and of everyone. It counts the processor time of the whole view, templates included.
Those who have lately used much take turns on half of the cores, and past a limit are refused.
"""

import math
import mmap
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

from django.conf import settings
from django.core.files import locks
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from gallery.site.errors import BUSY, Problem
from gallery.site.lanes import MOVES, SLOW, in_lane
from gallery.site.throttling import address_of
from solver.core.limits import WEB_BUDGET
from solver.runtime.runners import cores

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

FREE_SECONDS = 0.025
"""Of each request, since any page may cost as much."""
TURN_PATIENCE = 5
HEAVY_SHARES = {"visitor": 1 / 10, "address": 1 / 2, "all": 1 / 6}
"""How much of its limit makes a gauge's user take turns. One visitor fills only their own."""

# For each gauge, the time at which it will have run down. Forked workers share this memory.
_empty_at = memoryview(mmap.mmap(-1, 8 << 18)).cast("d")


def metered(view: View) -> View:
    """For a view that may run the solver. It may wait its turn, or answer 429 or 503."""

    @in_lane(SLOW)
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        gauges = Gauges.of(request)
        with ExitStack() as held:
            try:
                _await_turn(gauges, held)
            except Problem as problem:
                return problem.response(request)
            with gauges.running():
                response = view(request, *args, **kwargs)
        if isinstance(response, StreamingHttpResponse):
            response.streaming_content = gauges.charging(iter(response))
        return response

    return cast(View, guarded)


def metered_move(view: View) -> View:
    """For a view that plays moves. It is metered only once it asks for `budget_of` its request."""

    @in_lane(MOVES)
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with ExitStack() as held:
            vars(request)["_held"] = held
            return view(request, *args, **kwargs)

    return cast(View, guarded)


def budget_of(request: HttpRequest) -> int:
    """The nodes for a deal or a review. It is all or nothing, so load never changes a verdict.

    Raises Problem, a 429 or a 503, after which the page sends its moves again.
    """
    if (held := vars(request).pop("_held", None)) is not None:
        gauges = Gauges.of(request)
        # Waiting would hold a worker of the moves, and strangers' work is not to hold up a win.
        if not _may_go([gauges.visitor, gauges.address], held):
            raise Problem(BUSY, 503, retry_after=1)
        held.enter_context(gauges.running())
    return WEB_BUDGET


class Gauge(NamedTuple):
    """Seconds of work, which run down at the rate of their limit each minute."""

    kind: str
    user: str

    @property
    def limit(self) -> float:
        return settings.WORK_SECONDS[self.kind]

    @property
    def share(self) -> float:
        """How full it is, where 1 is its limit."""
        return max(0, _empty_at[self._place] - time.monotonic()) / 60

    def charge(self, seconds: float) -> None:
        _empty_at[self._place] = time.monotonic() + 60 * (self.share + seconds / self.limit)

    @property
    def _place(self) -> int:
        return hash(self) % len(_empty_at)


class Gauges(NamedTuple):
    visitor: Gauge
    address: Gauge
    all: Gauge

    @classmethod
    def of(cls, request: HttpRequest) -> "Gauges":
        address = address_of(request)
        # Reading a session drops a key that the visitor has made up.
        session = request.session.keys() and request.session.session_key
        return cls(
            Gauge("visitor", session or address), Gauge("address", address), Gauge("all", "")
        )

    @contextmanager
    def running(self) -> Iterator[None]:
        start = time.thread_time()
        try:
            yield
        finally:
            if (seconds := time.thread_time() - start - FREE_SECONDS) > 0:
                for gauge in self:
                    gauge.charge(seconds)

    def charging(self, stream: Iterator[bytes]) -> Iterator[bytes]:
        """A streamed answer is worked out after its view has returned."""
        with self.running():
            yield from stream


def _await_turn(gauges: Gauges, held: ExitStack) -> None:
    deadline = time.monotonic() + TURN_PATIENCE
    while not _may_go(gauges, held):
        if time.monotonic() > deadline:
            raise Problem(BUSY, 503, retry_after=TURN_PATIENCE)
        time.sleep(0.02)


def _may_go(gauges: Sequence[Gauge], held: ExitStack) -> bool:
    """Takes a turn if one is needed. Raises Problem past a limit."""
    for gauge in gauges:
        if gauge.share > 1 and gauge.kind != "all":
            wait = math.ceil(60 * (gauge.share - 1))
            limit = f"{gauge.limit:g} seconds of solving a minute for each {gauge.kind}"
            raise Problem(f"That is over the limit of {limit}. Try again in {wait} s.", 429, wait)
    return all(gauge.share <= HEAVY_SHARES[gauge.kind] for gauge in gauges) or _take_turn(held)


def _take_turn(held: ExitStack) -> bool:
    """A turn is a lock on a file, which the system gives back if its worker is killed."""
    for number in range(max(1, cores() // 2)):
        with ExitStack() as trying:
            file = trying.enter_context((settings.DATA_DIR / f"solver-{number}.lock").open("ab"))
            if locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
                held.push(trying.pop_all())
                return True
    return False
