"""ASGI middleware that gives Django only whole requests, and only so many at a time.

Django alone would wait for ever for a body, take one that was cut short, and start a thread for
each request however many there are.
"""

import asyncio
from contextlib import ExitStack

from django.utils.http import parse_header_parameters
from starlette.datastructures import Headers
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gallery.site.errors import Problem
from gallery.site.outages import BUSY, outage_in

MAX_BODY = 11 << 20
"""The largest upload, and its form."""
BODY_SECONDS = 20
SLOWEST_RATE = 10_000
"""A body is given one second more for each so many bytes that arrive."""
AT_ONCE = 24
"""How many requests a worker handles at a time. The others wait, without a thread."""
TURNS = 2
"""How many may be in their first moments. More threads would only fight for the GIL, and keep
the one that holds SQLite's write lock from finishing."""
TURN_SECONDS = 0.1
"""A request that takes longer is probably waiting for something, so the next one may begin."""
PATIENCE = 10
"""The seconds of waiting after which a request is shed."""


class Admission:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._places, self._turns = asyncio.Semaphore(AT_ONCE), asyncio.Semaphore(TURNS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, place = Headers(scope=scope), ExitStack()
        body = _Body(receive, int(headers.get("content-length", 0)))

        async def receive_whole() -> Message:
            if body.is_whole:
                return await receive()
            message = await body.next_part()
            if body.is_whole:
                await self._take(place)
            return message

        async def send_and_leave(message: Message) -> None:
            # A slow reader must not keep a place.
            place.close()
            await send(message)

        try:
            with place:
                _require_utf8(headers.get("content-type", ""))
                await self._app(scope, receive_whole, send_and_leave)
        except Problem as problem:
            await _refusal(scope["path"], problem)(scope, receive, send)
        except OSError as error:
            # Django keeps a large body in a file, for which the disk may have no room.
            if not (outage := outage_in(error)):
                raise
            await _refusal(scope["path"], Problem(outage, 503))(scope, receive, send)

    async def _take(self, place: ExitStack) -> None:
        turn = place.enter_context(ExitStack())
        try:
            async with asyncio.timeout(PATIENCE):
                await self._places.acquire()
                place.callback(self._places.release)
                await self._turns.acquire()
                turn.callback(self._turns.release)
        except TimeoutError:
            raise Problem(BUSY, 503, retry_after=PATIENCE) from None
        place.callback(asyncio.get_running_loop().call_later(TURN_SECONDS, turn.close).cancel)


class _Body:
    """A request's body as it arrives, held to its declared length and to the limits."""

    def __init__(self, receive: Receive, declared: int) -> None:
        self._receive, self._declared, self._length = receive, declared, 0
        self._deadline = asyncio.get_running_loop().time() + BODY_SECONDS
        self.is_whole = False

    async def next_part(self) -> Message:
        self._check_length(self._declared)
        try:
            async with asyncio.timeout_at(self._deadline + self._length / SLOWEST_RATE):
                message = await self._receive()
        except TimeoutError:
            raise Problem("The request took too long to arrive.", 408) from None
        self._length += len(message.get("body", b""))
        self._check_length(self._length)
        self.is_whole = not message.get("more_body")
        if message["type"] != "http.request" or (self.is_whole and self._length < self._declared):
            raise Problem("The request was cut short.")
        return message

    def _check_length(self, length: int) -> None:
        if length > MAX_BODY:
            raise Problem(f"A request is limited to {MAX_BODY >> 20} MB.", 413)


def _require_utf8(content_type: str) -> None:
    """Django obeys a request's charset, and some decode to text that no database can hold."""
    try:
        charset = parse_header_parameters(content_type)[1].get("charset", "utf-8")
    except (LookupError, ValueError):
        charset = ""
    if charset.lower() not in ("utf-8", "utf8"):
        raise Problem("A request must be in UTF-8.", 415)


def _refusal(path: str, problem: Problem) -> ASGIApp:
    # The connection is closed, since the rest of the body may still be on its way.
    headers = {"Cache-Control": "no-store", "Connection": "close"}
    if problem.retry_after:
        headers["Retry-After"] = str(problem.retry_after)
    if path.startswith("/api/"):
        return JSONResponse({"error": str(problem)}, problem.status, headers)
    return PlainTextResponse(str(problem), problem.status, headers)
