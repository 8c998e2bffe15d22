"""Which of a worker's waiting requests runs next, and which are shed."""

import asyncio
import sys
import time
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from gallery.web.lanes import LANES, MOVES, Lane

Result = TypeVar("Result")

THREADS = 4
"""They last as long as the worker, and so bound its connections to the database."""
HEAD_START = 0.01
"""Seconds for which a request runs alone. Threads only slow each other, unless one is held up."""
TURN_ALONE, TURN_IN_COMPANY = 0.005, 0.0005
"""Seconds before a thread must give way. A thread gives way at each query too, so with Python's
usual turn a win beside a busy thread would keep the database locked for a tenth of a second."""


class Shed(Exception):
    """The request has waited for as long as its lane allows."""


@dataclass(eq=False)
class Ticket:
    lane: Lane
    client: Hashable
    since: float = field(default_factory=time.monotonic)
    """When it came or, once it runs, when it began."""
    called: asyncio.Event = field(default_factory=asyncio.Event)


class Scheduler:
    """A thread is always kept for moves. Within a lane, clients take turns, a request at a time."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(THREADS, "request")
        self._waiting: dict[Lane, dict[Hashable, deque[Ticket]]] = {lane: {} for lane in LANES}
        self._running: list[Ticket] = []
        self._alarm: asyncio.TimerHandle | None = None

    async def run(self, lane: Lane, client: Hashable, work: Callable[[], Result]) -> Result:
        """Do the work in a thread, when its turn comes. Raises Shed, having done nothing."""
        ticket = Ticket(lane, client)
        self._waiting[lane].setdefault(client, deque()).append(ticket)
        try:
            self._call_next()
            if not ticket.called.is_set():
                await self._await_call(ticket)
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        finally:
            if ticket.called.is_set():
                self._running.remove(ticket)
                self._call_next()
            else:
                self._leave_queue(ticket)

    async def _await_call(self, ticket: Ticket) -> None:
        try:
            async with asyncio.timeout(ticket.lane.patience):
                await ticket.called.wait()
        except TimeoutError:
            raise Shed from None

    def _call_next(self) -> None:
        while heads := [head for lane in LANES if (head := self._head_of(lane))]:
            now = time.monotonic()
            if self._running and (wait := self._running[-1].since + HEAD_START - now) > 0:
                self._alarm = self._alarm or asyncio.get_running_loop().call_later(wait, self._ring)
                return
            ticket = min(heads, key=lambda head: head.since + head.lane.gives_way)
            self._leave_queue(ticket)
            ticket.since = now
            self._running.append(ticket)
            sys.setswitchinterval(TURN_IN_COMPANY if len(self._running) > 1 else TURN_ALONE)
            ticket.called.set()

    def _ring(self) -> None:
        self._alarm = None
        self._call_next()

    def _head_of(self, lane: Lane) -> Ticket | None:
        """The lane's next request, if there is a thread for it."""
        if not (queues := self._waiting[lane]) or len(self._running) == THREADS:
            return None
        if lane is not MOVES and sum(t.lane is not MOVES for t in self._running) == THREADS - 1:
            return None
        clients = [ticket.client for ticket in self._running if ticket.lane is lane]
        if len(clients) == lane.threads:
            return None
        return next((queue[0] for client, queue in queues.items() if client not in clients), None)

    def _leave_queue(self, ticket: Ticket) -> None:
        """The client's other requests go to the back of the lane."""
        queues = self._waiting[ticket.lane]
        queue = queues.pop(ticket.client)
        queue.remove(ticket)
        if queue:
            queues[ticket.client] = queue
