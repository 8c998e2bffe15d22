"""Which waiting request a worker is given next, and which are shed."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from gallery.web.lanes import LANES, MOVES, Lane

Worker = TypeVar("Worker")
Result = TypeVar("Result")

SPARE_WORKERS = 3
"""They stand by for when the others are held up, by the solver or by the database."""
HEAD_START = 0.03
"""Seconds after which a request counts as held up. More at once would only slow each other."""


class Shed(Exception):
    """The request has waited for as long as its lane allows."""


@dataclass(eq=False)
class Ticket:
    lane: Lane
    client: Hashable
    begin: Callable[[Any], Awaitable[Any]]
    called: asyncio.Future[Awaitable[Any]]
    since: float = field(default_factory=time.monotonic)
    """When it came or, once it runs, when it began."""


class Scheduler(Generic[Worker]):
    """A worker is always kept for moves. Within a lane, clients take turns, a request at a time."""

    def __init__(self, at_once: int) -> None:
        self._at_once, self._workers = at_once, at_once + SPARE_WORKERS
        self._waiting: dict[Lane, dict[Hashable, deque[Ticket]]] = {lane: {} for lane in LANES}
        self._running: dict[Worker, Ticket] = {}
        self._idle: list[Worker] = []
        self._alarm: asyncio.TimerHandle | None = None

    def offer(self, worker: Worker) -> None:
        """The worker is new, or has finished its request."""
        self._running.pop(worker, None)
        self._idle.append(worker)
        self._call_next()

    def dismiss(self, worker: Worker) -> None:
        self._running.pop(worker, None)
        self._idle = [other for other in self._idle if other is not worker]
        self._call_next()

    async def run(
        self, lane: Lane, client: Hashable, begin: Callable[[Worker], Awaitable[Result]]
    ) -> Result:
        """Call `begin` with a worker, when its turn comes. Raises Shed, having done nothing."""
        loop = asyncio.get_running_loop()
        ticket = Ticket(lane, client, begin, loop.create_future())
        self._waiting[lane].setdefault(client, deque()).append(ticket)
        self._call_next()
        if not ticket.called.done():
            shedding = loop.call_later(lane.patience, self._shed, ticket)
            ticket.called.add_done_callback(lambda called: shedding.cancel())
        answer: Awaitable[Result] = await ticket.called
        return await answer

    def _shed(self, ticket: Ticket) -> None:
        if not ticket.called.done():
            self._leave_queue(ticket)
            ticket.called.set_exception(Shed())

    def _call_next(self) -> None:
        while self._idle and (heads := [head for lane in LANES if (head := self._head_of(lane))]):
            now = time.monotonic()
            if (wait := self._room_at() - now) > 0:
                self._alarm = self._alarm or asyncio.get_running_loop().call_later(wait, self._ring)
                return
            ticket = min(heads, key=lambda head: head.since + head.lane.gives_way)
            self._leave_queue(ticket)
            if not ticket.called.cancelled():
                # The one that worked last, whose memory is still in the processor's caches.
                worker = self._idle.pop()
                ticket.since, self._running[worker] = now, ticket
                ticket.called.set_result(ticket.begin(worker))

    def _room_at(self) -> float:
        """When fewer than `at_once` requests will be within their head start."""
        latest = list(self._running.values())[-self._at_once :]
        return latest[0].since + HEAD_START if len(latest) == self._at_once else 0

    def _ring(self) -> None:
        self._alarm = None
        self._call_next()

    def _head_of(self, lane: Lane) -> Ticket | None:
        """The lane's next request, if it may have a worker."""
        if not (queues := self._waiting[lane]):
            return None
        running = self._running.values()
        if lane is not MOVES and sum(t.lane is not MOVES for t in running) >= self._workers - 1:
            return None
        clients = [ticket.client for ticket in running if ticket.lane is lane]
        if len(clients) >= math.ceil(lane.share * self._workers):
            return None
        return next((queue[0] for client, queue in queues.items() if client not in clients), None)

    def _leave_queue(self, ticket: Ticket) -> None:
        """The client's other requests go to the back of the lane."""
        queues = self._waiting[ticket.lane]
        queue = queues.pop(ticket.client)
        queue.remove(ticket)
        if queue:
            queues[ticket.client] = queue
