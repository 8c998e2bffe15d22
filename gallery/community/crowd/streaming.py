"""The event stream of a series. Starlette serves it, so it holds no thread and no connection.

In each web worker, one follower for each series reads the database on behalf of all its pages.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from typing import TypeVar
from uuid import uuid4

from django.db import close_old_connections
from sse_starlette import EventSourceResponse
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from gallery.community.crowd import news
from gallery.community.crowd.forms import StreamForm
from gallery.community.crowd.news import Bulletin, Place
from gallery.play import presence
from gallery.play.presence import Present
from puzzles.catalogue import find_series
from puzzles.forms import complaint
from puzzles.index.files import IndexMissing
from puzzles.models import Series

ROUTE = "/crowd/{game}/{shape}/live/"
SHORTEST_PAUSE, LONGEST_PAUSE = 0.4, 1.2
"""Seconds between two bulletins."""
PAUSE_A_PAGE = 0.01
"""Each page that listens adds this to the shortest, since a bulletin costs some work for each."""
RENEWAL_SECONDS = presence.LASTS.total_seconds() / 3
SEND_SECONDS = 30
WORKER = uuid4()

T = TypeVar("T")
logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Page:
    """An open stream. Until it has taken one bulletin it gets no other, and then it catches up."""

    place: Place
    playing: int | None
    is_counted: bool
    scene: bytes = b""
    mailbox: asyncio.Queue[bytes] = field(default_factory=lambda: asyncio.Queue(1))

    def tell(self, latest: int, bulletin: Bulletin) -> None:
        if message := bulletin.solves + (bulletin.scene if bulletin.scene != self.scene else b""):
            self.mailbox.put_nowait(message)
        self.place, self.scene = self.place._replace(after=latest), bulletin.scene


class Follower:
    """Keeps this worker's pages of a series up to date, for as long as it has any."""

    def __init__(self, series: Series) -> None:
        self.series = series
        self.pages: set[Page] = set()
        self.task = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        # Apart, since a report may wait for the database's lock and a bulletin must not.
        reporting = asyncio.create_task(self._keep_reporting())
        try:
            while self.pages:
                began = time.monotonic()
                await self._broadcast()
                pause = min(LONGEST_PAUSE, SHORTEST_PAUSE + PAUSE_A_PAGE * len(self.pages))
                await asyncio.sleep(max(SHORTEST_PAUSE / 2, began + pause - time.monotonic()))
        finally:
            del followers[self.series.slug]
            reporting.cancel()
        await _tried(lambda: presence.report(WORKER, self.series, Present(Counter(), Counter())))

    @property
    def _present(self) -> Present:
        return Present(
            Counter(page.place.section for page in self.pages if page.is_counted),
            Counter(page.playing for page in self.pages if page.playing),
        )

    async def _broadcast(self) -> None:
        ready, own = [page for page in self.pages if page.mailbox.empty()], self._present
        places = {page.place for page in ready}

        def read() -> tuple[int, dict[Place, Bulletin]]:
            self.series.refresh_from_db()
            others = presence.present_at(self.series, besides=WORKER)
            present = Present(own.sections + others.sections, own.numbers + others.numbers)
            return news.bulletins(self.series, places, present)

        if found := await _tried(read):
            latest, bulletins = found
            for page in ready:
                page.tell(latest, bulletins[page.place])

    async def _keep_reporting(self) -> None:
        reported, due = None, 0.0
        while True:
            if (present := self._present) != reported or time.monotonic() > due:
                await _tried(lambda: presence.report(WORKER, self.series, present))
                reported, due = present, time.monotonic() + RENEWAL_SECONDS
            await asyncio.sleep(2 * SHORTEST_PAUSE)


followers: dict[str, Follower] = {}


async def stream(request: Request) -> Response:
    """It reads no cookie, so it is the same for everyone at one place."""
    slug, asked = "{game}/{shape}".format(**request.path_params), dict(request.query_params)
    # A browser that reconnects by itself keeps the address, and says here how far it had come.
    asked["after"] = request.headers.get("Last-Event-ID") or asked.get("after", "")
    if not (form := StreamForm(asked)).is_valid():
        return PlainTextResponse(complaint(form), 400)
    if follower := followers.get(slug):
        series: Series | None = follower.series
    else:
        series = await _in_thread(lambda: find_series(slug)) if slug.isprintable() else None
    if series is None:
        return PlainTextResponse("There is no such series here.", 404)
    data = form.cleaned_data
    place = Place(data["section"], data["after"], data["reach"] or 1)
    page = Page(place, data["playing"], not data["passing"])
    return EventSourceResponse(_events(series, page), send_timeout=SEND_SECONDS)


async def _events(series: Series, page: Page) -> AsyncIterator[bytes]:
    if series.slug not in followers:
        followers[series.slug] = Follower(series)
    pages = followers[series.slug].pages
    pages.add(page)
    try:
        while True:
            yield await page.mailbox.get()
    finally:
        pages.remove(page)


async def _in_thread(work: Callable[[], T]) -> T:
    def run() -> T:
        try:
            return work()
        finally:
            # Django does this only after requests of its own.
            close_old_connections()

    return await asyncio.to_thread(run)


async def _tried(work: Callable[[], T]) -> T | None:
    """A turn that fails, as when the database is away, is made up for by the next."""
    try:
        return await _in_thread(work)
    except IndexMissing:
        pass
    except Exception:
        logger.exception("The event stream missed a turn.")
    return None
