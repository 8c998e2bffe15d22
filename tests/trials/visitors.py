"""A browser's side of HTTP, light enough to share two cores with the server that it loads."""

import asyncio
import gzip
import time
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode

from tests.trials.processes import PATIENCE, Broken, require

HOST = "127.0.0.1"
MOST_IDLE = 20
MOST_LAG = 2
"""The seconds in which news must reach a stream."""
MOST_SILENCE = 90
"""The seconds after which a stream has hung. A quiet one is still sent a ping every 15."""
FORM = "application/x-www-form-urlencoded"


class Unavailable(Broken):
    """A 503 that was not expected."""


GONE = (OSError, asyncio.IncompleteReadError, Unavailable)
"""What a request raises when its server dies. A worker may outlive its pool, and say so."""


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def text(self):
        zipped = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if zipped else self.body).decode()


class Visitor:
    """Keeps cookies and a connection. Change `port` to be sent to another server of the site."""

    def __init__(self, port, *, tls=None, address=None):
        """`address` is one of loopback's to come from."""
        self.port = port
        self._options = {"ssl": tls, "local_addr": (address, 0) if address else None}
        self.headers = {}
        self.cookies = {}
        self._reader = self._writer = None
        self._last_use = port, 0

    async def get(self, path, expect=200):
        return await self._ask("GET", path, "", {}, expect)

    async def post(self, path, fields=(), expect=200, htmx=True):
        headers = {
            "Content-Type": FORM,
            "X-CSRFToken": self.cookies["csrftoken"],
        } | ({"HX-Request": "true"} if htmx else {})
        return await self._ask("POST", path, urlencode(fields), headers, expect)

    async def follow(self, path):
        """Where a path redirects, and the page that is there."""
        there = (await self.get(path, 302)).headers["location"]
        return there, await self.get(there)

    async def _ask(self, method, path, body, headers, expect):
        headers |= {
            # One name for every server, as behind a proxy.
            "Host": "localhost",
            "Accept-Encoding": "gzip",
            "Content-Length": len(body),
            "Cookie": "; ".join(map("=".join, self.cookies.items())),
        } | self.headers
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        async with asyncio.timeout(PATIENCE):
            await self._connect()
            self._writer.write(f"{method} {path} HTTP/1.1\r\n{head}\r\n{body}".encode())
            answer = await self._read(self._reader)
        if expect not in (None, answer.status):
            kind = Unavailable if answer.status == 503 else Broken
            raise kind(f"{method} {path} answered {answer.status}")
        return answer

    async def events(self, path):
        """What an event stream sends, a few whole events at a time."""
        host = self.headers.get("Host", "localhost")
        await self.send(f"GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
        head = await self._hear_until(b"\r\n\r\n", f"GET {path} got no answer")
        require(b"text/event-stream" in head, f"GET {path} answered {head}")
        while size := int(await self._hear_until(b"\r\n", f"{path} fell silent"), 16):
            yield await self._reader.readexactly(size + 2)

    async def _hear_until(self, end, complaint):
        try:
            async with asyncio.timeout(MOST_SILENCE):
                return await self._reader.readuntil(end)
        except TimeoutError:
            raise Broken(complaint) from None

    async def send(self, data):
        """Bytes as they are, for a request that is bad or unfinished."""
        await self._connect()
        self._writer.write(data)

    async def answer(self, *, hang_up=False):
        """What the server says to `send`, or None if it only closes the connection."""
        if hang_up:
            self._writer.write_eof()
        try:
            async with asyncio.timeout(PATIENCE / 10):
                return await self._read(self._reader)
        except GONE:
            return None
        finally:
            self.close()

    async def stall(self, path="/analyse/"):
        """Begin an upload that never ends."""
        head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000\r\n"
        await self.send(f"{head}Content-Type: {FORM}\r\n\r\nposition=".encode())

    async def _connect(self):
        """A server closes a connection that has long been idle, so such a one is not reused."""
        port, used = self._last_use
        self._last_use = self.port, time.monotonic()
        if port != self.port or time.monotonic() - used > MOST_IDLE:
            self.close()
        if not self._writer:
            self._reader, self._writer = await asyncio.open_connection(
                HOST, self.port, **self._options
            )

    def close(self):
        if self._writer:
            self._writer.close()
        self._reader = self._writer = None

    async def _read(self, reader):
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {}
        for line in lines:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].strip().partition("=")
                self.cookies[cookie] = content
        body = await reader.readexactly(int(headers.get("content-length", 0)))
        if headers.get("transfer-encoding") == "chunked":
            while size := int(await reader.readuntil(b"\r\n"), 16):
                body += (await reader.readexactly(size + 2))[:-2]
            await reader.readuntil(b"\r\n")
        return Answer(int(status.split()[1]), headers, body)


async def hears(stream, words):
    with suppress(TimeoutError):
        async with asyncio.timeout(MOST_LAG):
            async for events in stream:
                if words in events:
                    return
    require(False, f"the stream did not say {words} within {MOST_LAG} s")
