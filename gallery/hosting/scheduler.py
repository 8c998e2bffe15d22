"""Which waiting request a worker is given next, and which are shed."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from gallery.site.lanes import LANES, MOVES, PAGES, Lane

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
        self._idle: dict[Worker, Lane | None] = {}
        """Each with the lane of its last request. The longest idle comes first."""
        self._alarm: asyncio.TimerHandle | None = None

    @property
    def is_busy(self) -> bool:
        """Whether a move or a page is waiting. The other lanes may queue on an idle site."""
        return bool(self._waiting[MOVES] or self._waiting[PAGES])

    def offer(self, worker: Worker) -> None:
        """The worker is new, or has finished its request."""
        finished = self._running.pop(worker, None)
        self._idle[worker] = finished.lane if finished else None
        self._call_next()

    def dismiss(self, worker: Worker) -> None:
        self._running.pop(worker, None)
        self._idle.pop(worker, None)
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
            fresh = [each for each in self._running.values() if now < each.since + HEAD_START]
            if len(fresh) >= self._at_once:
                wait = fresh[0].since + HEAD_START - now
                self._alarm = self._alarm or asyncio.get_running_loop().call_later(wait, self._ring)
                return
            ticket = self._choose(heads, fresh)
            self._leave_queue(ticket)
            if not ticket.called.cancelled():
                worker = self._take_worker(ticket.lane)
                ticket.since, self._running[worker] = now, ticket
                ticket.called.set_result(ticket.begin(worker))

    def _choose(self, heads: list[Ticket], fresh: list[Ticket]) -> Ticket:
        """Once moves have half of the room, a page goes next: more moves would await a lock."""
        moves = sum(each.lane is MOVES for each in fresh)
        pages = [head for head in heads if head.lane is PAGES and 2 * moves >= self._at_once]
        return min(pages or heads, key=lambda head: head.since + head.lane.gives_way)

    def _take_worker(self, lane: Lane) -> Worker:
        """One that keeps to a lane is a fifth quicker, as its caches hold what the lane needs."""
        warm = (worker for worker, last in reversed(self._idle.items()) if last is lane)
        worker = next(warm, next(iter(self._idle)))
        del self._idle[worker]
        return worker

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
