"""Sharing the processor among visitors, in views that may run the solver.

A budget bounds one call of the solver, and a meter bounds all the calls of a visitor, of an
address and of everyone. It counts the processor time of the whole view, templates included.
Those who have lately used much take turns on half of the cores, and past a limit are refused.
"""

import math
import mmap
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

from django.conf import settings
from django.core.files import locks
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from gallery.web.errors import BUSY, Problem
from gallery.web.lanes import MOVES, SLOW, in_lane
from gallery.web.throttling import address_of
from solver.limits import WEB_BUDGET
from solver.runners import cores

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

FREE_SECONDS = 0.025
"""Of each request, since any page may cost as much."""
TURN_PATIENCE = 5
LEAN_BUDGET = WEB_BUDGET // 20
HEAVY_SHARES = {"visitor": 1 / 10, "address": 1 / 2, "all": 1 / 6}
"""How much of its limit makes a meter's user take turns. One visitor fills only their own."""

# For each meter, the time at which it will have run down. Forked workers share this memory.
_empty_at = memoryview(mmap.mmap(-1, 8 << 18)).cast("d")


def metered(view: View) -> View:
    """For a view that may run the solver. It may wait its turn, or answer 429 or 503."""

    @in_lane(SLOW)
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        meters = Meters.of(request)
        with ExitStack() as held:
            try:
                _await_turn(meters, held)
            except Problem as problem:
                return problem.response(request)
            with meters.running():
                response = view(request, *args, **kwargs)
        if isinstance(response, StreamingHttpResponse):
            response.streaming_content = meters.charging(iter(response))
        return response

    return cast(View, guarded)


def metered_move(view: View) -> View:
    """For a view that plays moves. It never waits and is never refused: its budget shrinks."""

    @in_lane(MOVES)
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        meters = Meters.of(request)
        with ExitStack() as held:
            if meters.are_heavy and (meters.overdrawn or not _take_turn(held)):
                vars(request)["_budget"] = LEAN_BUDGET
            with meters.running():
                return view(request, *args, **kwargs)

    return cast(View, guarded)


def budget_of(request: HttpRequest) -> int:
    """The nodes that one call of the solver may spend. It is less only under `metered_move`."""
    budget: int = vars(request).get("_budget", WEB_BUDGET)
    return budget


class Meter(NamedTuple):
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


class Meters(NamedTuple):
    visitor: Meter
    address: Meter
    all: Meter

    @classmethod
    def of(cls, request: HttpRequest) -> "Meters":
        address = address_of(request)
        # Reading a session drops a key that the visitor has made up.
        session = request.session.keys() and request.session.session_key
        return cls(
            Meter("visitor", session or address), Meter("address", address), Meter("all", "")
        )

    @property
    def are_heavy(self) -> bool:
        return any(meter.share > HEAVY_SHARES[meter.kind] for meter in self)

    @property
    def overdrawn(self) -> Meter | None:
        return next((meter for meter in (self.visitor, self.address) if meter.share > 1), None)

    @contextmanager
    def running(self) -> Iterator[None]:
        start = time.thread_time()
        try:
            yield
        finally:
            if (seconds := time.thread_time() - start - FREE_SECONDS) > 0:
                for meter in self:
                    meter.charge(seconds)

    def charging(self, stream: Iterator[bytes]) -> Iterator[bytes]:
        """A streamed answer is worked out after its view has returned."""
        with self.running():
            yield from stream


def _await_turn(meters: Meters, held: ExitStack) -> None:
    deadline = time.monotonic() + TURN_PATIENCE
    while meters.are_heavy:
        if meter := meters.overdrawn:
            wait = math.ceil(60 * (meter.share - 1))
            limit = f"{meter.limit:g} seconds of solving a minute for each {meter.kind}"
            raise Problem(f"That is over the limit of {limit}. Try again in {wait} s.", 429, wait)
        if _take_turn(held):
            return
        if time.monotonic() > deadline:
            raise Problem(BUSY, 503, retry_after=TURN_PATIENCE)
        time.sleep(0.02)


def _take_turn(held: ExitStack) -> bool:
    """A turn is a lock on a file, which the system gives back if its worker is killed."""
    for number in range(max(1, cores() // 2)):
        with ExitStack() as trying:
            file = trying.enter_context((settings.DATA_DIR / f"solver-{number}.lock").open("ab"))
            if locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
                held.push(trying.pop_all())
                return True
    return False
