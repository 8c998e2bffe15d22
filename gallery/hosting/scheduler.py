"""Which waiting request a worker is given next, and which are shed."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Self, TypeVar

from gallery.web.lanes import LANES, MOVES, PAGES, Lane

Worker = TypeVar("Worker")
Result = TypeVar("Result")

SPARE_WORKERS = 3
"""They stand by for when the others are held up, by the solver or by the database."""
HEAD_START = 0.03
"""Seconds after which a request counts as held up. More at once would only slow each other."""


class Pace(NamedTuple):
    """How many requests run at once, not counting those that are held up."""

    requests: int
    moves: int

    @classmethod
    def of(cls, requests: int, vendor: str) -> Self:
        """SQLite has one writer, so more moves at once would mostly sleep on its lock."""
        return cls(requests, math.ceil(requests / 2) if vendor == "sqlite" else requests)

    @property
    def workers(self) -> int:
        return self.requests + SPARE_WORKERS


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

    def __init__(self, pace: Pace) -> None:
        self._pace = pace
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
            if not (ticket := self._choose(heads, fresh)):
                wait = fresh[0].since + HEAD_START - now
                self._alarm = self._alarm or asyncio.get_running_loop().call_later(wait, self._ring)
                return
            self._leave_queue(ticket)
            if not ticket.called.cancelled():
                worker = self._take_worker(ticket.lane)
                ticket.since, self._running[worker] = now, ticket
                ticket.called.set_result(ticket.begin(worker))

    def _choose(self, heads: list[Ticket], fresh: list[Ticket]) -> Ticket | None:
        """Which may begin, beside the requests that are still within their head start."""
        if len(fresh) >= self._pace.requests:
            return None
        first = min(heads, key=lambda head: head.since + head.lane.gives_way)
        if first.lane is MOVES and sum(each.lane is MOVES for each in fresh) >= self._pace.moves:
            # Pages use the room that moves leave. Polls and analyses still give way.
            return next((head for head in heads if head.lane is PAGES), None)
        return first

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
        running, workers = self._running.values(), self._pace.workers
        if lane is not MOVES and sum(t.lane is not MOVES for t in running) >= workers - 1:
            return None
        clients = [ticket.client for ticket in running if ticket.lane is lane]
        if len(clients) >= math.ceil(lane.share * workers):
            return None
        return next((queue[0] for client, queue in queues.items() if client not in clients), None)

    def _leave_queue(self, ticket: Ticket) -> None:
        """The client's other requests go to the back of the lane."""
        queues = self._waiting[ticket.lane]
        queue = queues.pop(ticket.client)
        queue.remove(ticket)
        if queue:
            queues[ticket.client] = queue
