"""The site as granian sees it: an ASGI application that hands requests to the workers.

All waiting for the network happens here, on the event loop, where it costs next to nothing. A
worker is given only a request that has arrived whole, and is free before its answer is sent.
"""

import asyncio
import json
from functools import partial
from io import BytesIO
from urllib.parse import unquote_to_bytes

from gallery.hosting.links import Answer, Link, Lost
from gallery.hosting.page_cache import PageCache, key_of
from gallery.hosting.scheduler import Scheduler, Shed
from gallery.hosting.wire import Environ, Meeting
from gallery.site.asgi import Message, Receive, Send
from gallery.site.errors import BUSY, Problem
from gallery.site.lanes import lane_of

MAX_BODY = 11 << 20
"""The largest upload, and its form."""
SMALL_BODY = 64 << 10
MOST_HELD = 128 << 20
"""Bytes of bodies, past which only small ones are let in."""
BODY_SECONDS = 20
SLOWEST_RATE = 10_000
"""A body has one second more for each so many bytes that arrive."""
CHUNK = 1 << 20
RETRY_SECONDS = 2


class Gateway:
    def __init__(self, meeting: Meeting, at_once: int) -> None:
        self._meeting = meeting
        self._scheduler: Scheduler[Link] = Scheduler(at_once)
        self._cache = PageCache()
        self._listening: asyncio.Task[asyncio.Server] | None = None
        self._held = 0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        self._listening = self._listening or self._listen()
        environ, body = _environ_of(scope), BytesIO()
        try:
            if environ.get("CONTENT_LENGTH", "0") != "0" or "HTTP_TRANSFER_ENCODING" in environ:
                await self._read(receive, int(environ.get("CONTENT_LENGTH", 0)), body)
            environ["CONTENT_LENGTH"] = str(body.tell())
            answer = await self._answer(scope["path"], environ, body.getvalue())
        except (Shed, Lost):
            answer = _refusal(scope["path"], Problem(BUSY, 503, RETRY_SECONDS))
        except Problem as problem:
            answer = _refusal(scope["path"], problem)
            # The rest of the body may still be on its way.
            answer.headers.append(("Connection", "close"))
        finally:
            self._held -= body.tell()
        await _send(send, answer)

    async def _answer(self, path: str, environ: Environ, body: bytes) -> Answer:
        key = key_of(path, environ)
        if key and self._scheduler.is_busy and (cached := self._cache.get(key)):
            return cached
        ask = partial(Link.ask, environ=environ, body=body)
        answer = await self._scheduler.run(lane_of(path), _client(environ), ask)
        if key:
            self._cache.keep(key, answer)
        return answer

    def _listen(self) -> asyncio.Task[asyncio.Server]:
        """Let the workers in. Before the first request there is no event loop to do it on."""
        loop, (listener, password) = asyncio.get_running_loop(), self._meeting
        link = partial(Link, self._scheduler, password)
        return loop.create_task(loop.create_server(link, sock=listener))

    async def _read(self, receive: Receive, length: int, body: BytesIO) -> None:
        """Read a whole body, or raise Problem. Its length is 0 if it comes in chunks."""
        start = asyncio.get_running_loop().time()
        while max(length, body.tell()) <= MAX_BODY:
            try:
                async with asyncio.timeout_at(start + BODY_SECONDS + body.tell() / SLOWEST_RATE):
                    message = await receive()
            except TimeoutError:
                raise Problem("The request took too long to arrive.", 408) from None
            self._held += body.write(message.get("body", b""))
            has_ended = not message.get("more_body")
            if message["type"] != "http.request" or (has_ended and body.tell() < length):
                raise Problem("The request was cut short.")
            if body.tell() > SMALL_BODY and self._held > MOST_HELD:
                raise Problem(BUSY, 503, BODY_SECONDS)
            if has_ended or (length and body.tell() == length):
                return
        raise Problem(f"A request is limited to {MAX_BODY >> 20} MB.", 413)


def _environ_of(scope: Message) -> Environ:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.url_scheme": scope["scheme"],
    }
    for name, value in scope["headers"]:
        # X_Forwarded_For would otherwise pass for the header that the proxy sets.
        if b"_" in name:
            continue
        key, text = name.decode().upper().replace("-", "_"), value.decode("latin-1")
        if key in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            environ[key] = text
        elif (key := f"HTTP_{key}") in environ:
            environ[key] += ("; " if key == "HTTP_COOKIE" else ",") + text
        else:
            environ[key] = text
    return environ


def _client(environ: Environ) -> tuple[str | None, ...]:
    """Tells browsers apart, for taking turns. It can be forged, so no limit rests on it."""
    return tuple(map(environ.get, ("REMOTE_ADDR", "HTTP_X_FORWARDED_FOR", "HTTP_COOKIE")))


def _refusal(path: str, problem: Problem) -> Answer:
    text, kind = str(problem), "text/plain; charset=utf-8"
    if path.startswith("/api/"):
        text, kind = json.dumps({"error": text}), "application/json"
    headers = [("Content-Type", kind), ("Cache-Control", "no-store")]
    if problem.retry_after:
        headers.append(("Retry-After", str(problem.retry_after)))
    return Answer(problem.status, headers, BytesIO(text.encode()))


async def _send(send: Send, answer: Answer) -> None:
    headers = [(name.lower().encode(), value.encode("latin-1")) for name, value in answer.headers]
    with answer.body as body:
        await send({"type": "http.response.start", "status": answer.status, "headers": headers})
        more = True
        while more:
            piece = body.read(CHUNK)
            more = len(piece) == CHUNK
            await send({"type": "http.response.body", "body": piece, "more_body": more})
