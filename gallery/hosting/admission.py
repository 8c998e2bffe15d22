"""ASGI middleware that gives Django's threads only whole requests, and only a few at a time.

Waiting for the network happens here, on the event loop. Otherwise a stalled upload would hold a
thread, and a body that was cut short would reach a view.
"""

import asyncio
from contextlib import ExitStack
from string import punctuation
from tempfile import SpooledTemporaryFile
from typing import IO
from urllib.parse import quote

from django.db import connection
from django.utils.http import parse_header_parameters
from starlette.datastructures import Headers
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gallery.site.errors import Problem
from gallery.site.outages import BUSY, outage_in

MAX_BODY = 11 << 20
"""The largest upload, and its form."""
IN_MEMORY = 64 << 10
"""A longer body waits on disk."""
LENGTH = b"content-length"
BODY_SECONDS = 20
SLOWEST_RATE = 10_000
"""A body is given one second more for each so many bytes that arrive."""
AT_ONCE = 24
"""How many requests a worker handles at a time, each on a thread. The others wait."""
TURNS = 1 if connection.vendor == "sqlite" else 2
"""How many may be in their first moments. More threads would only fight for the GIL, and keep
the one that holds SQLite's write lock from finishing. On PostgreSQL, one works while one waits."""
TURN_SECONDS = 0.05
"""A request that takes longer is probably waiting for something, so the next one may begin."""
REFUSAL_SECONDS = 0.5
"""A refusal is held back for so long, or a visitor who asks again at once would fill the queue."""
PATIENCE = 10
"""The seconds of waiting after which a request is shed."""


class Admission:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._places, self._turns = asyncio.Semaphore(AT_ONCE), asyncio.Semaphore(TURNS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        with SpooledTemporaryFile(IN_MEMORY) as body, ExitStack() as place:
            try:
                _require_utf8(headers.get("content-type", ""))
                length = await _read(receive, int(headers.get("content-length", 0)), body)
                await self._take(place)
            except Problem as problem:
                return await _refusal(scope["path"], problem)(scope, receive, send)

            async def receive_again() -> Message:
                part = body.read(IN_MEMORY)
                return {"type": "http.request", "body": part, "more_body": body.tell() < length}

            async def send_and_leave(message: Message) -> None:
                # A slow reader must not keep a place.
                place.close()
                if message.get("status") in (429, 503):
                    await asyncio.sleep(REFUSAL_SECONDS)
                await send(message)

            return await self._app(_for_wsgi(scope, length), receive_again, send_and_leave)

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


async def _read(receive: Receive, declared: int, body: IO[bytes]) -> int:
    """Read a whole body into a file and give its length, or raise Problem."""
    deadline, length = asyncio.get_running_loop().time() + BODY_SECONDS, 0
    try:
        while max(declared, length) <= MAX_BODY:
            async with asyncio.timeout_at(deadline + length / SLOWEST_RATE):
                message = await receive()
            length += body.write(message.get("body", b""))
            has_ended = not message.get("more_body")
            if message["type"] != "http.request" or (has_ended and length < declared):
                raise Problem("The request was cut short.")
            if has_ended and length <= MAX_BODY:
                body.seek(0)
                return length
    except TimeoutError:
        raise Problem("The request took too long to arrive.", 408) from None
    except OSError as error:
        raise Problem(outage_in(error) or BUSY, 503) from error
    raise Problem(f"A request is limited to {MAX_BODY >> 20} MB.", 413)


def _for_wsgi(scope: Scope, length: int) -> Scope:
    """WSGI needs a length and an ASCII query, and takes X_Forwarded_For for X-Forwarded-For."""
    kept = [pair for pair in scope["headers"] if b"_" not in pair[0] and pair[0] != LENGTH]
    query = quote(scope["query_string"], safe=punctuation).encode()
    return {**scope, "headers": [*kept, (LENGTH, b"%d" % length)], "query_string": query}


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
