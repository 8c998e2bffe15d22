"""The gateway's end of its connection to a worker."""

import asyncio
import time
from hmac import compare_digest
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple, cast

from gallery.hosting.scheduler import Scheduler
from gallery.hosting.wire import Environ, Headers, packed, take_whole

MOST_IN_MEMORY = 1 << 20
"""A longer answer waits for its reader in a file."""


class Answer(NamedTuple):
    status: int
    headers: Headers
    body: IO[bytes]
    asked_at: float = 0
    """When its worker began, by the monotonic clock."""


class Lost(Exception):
    """The worker died before it had answered."""


class Link(asyncio.Protocol):
    """It gathers an answer as fast as the worker gives it, so no worker waits for a slow reader."""

    def __init__(self, scheduler: "Scheduler[Link]", password: bytes) -> None:
        self._scheduler, self._password = scheduler, password
        self._received = bytearray()
        self._is_known = False
        self._answered: asyncio.Future[Answer] | None = None

    def ask(self, environ: Environ, body: bytes) -> asyncio.Future[Answer]:
        self._answered = asyncio.get_running_loop().create_future()
        self._answer: Answer | None = None
        self._asked_at = time.monotonic()
        self._transport.write(packed((environ, body)))
        return self._answered

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, error: Exception | None) -> None:
        if self._answered and not self._answered.done():
            self._answered.set_exception(Lost())
        self._scheduler.dismiss(self)

    def data_received(self, data: bytes) -> None:
        self._received += data
        if not self._is_known:
            self._check_password()
            return
        for value in take_whole(self._received):
            self._take(value)

    def _check_password(self) -> None:
        if len(self._received) < len(self._password):
            return
        self._is_known = compare_digest(self._received, self._password)
        self._received.clear()
        if self._is_known:
            self._scheduler.offer(self)
        else:
            self._transport.abort()

    def _take(self, value: Any) -> None:
        if self._answer is None:
            status, headers = value
            body = SpooledTemporaryFile(MOST_IN_MEMORY)  # noqa: SIM115 (sending it closes it)
            self._answer = Answer(status, headers, body, self._asked_at)
        elif value is None:
            self._finish(self._answer)
        else:
            self._answer.body.write(value)

    def _finish(self, answer: Answer) -> None:
        answered, self._answered = self._answered, None
        answer.body.seek(0)
        if answered and not answered.done():
            answered.set_result(answer)
        self._scheduler.offer(self)
