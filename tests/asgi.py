"""Asking an ASGI application, with no server."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


def run(coroutine):
    # A browser test may have left an event loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def part(body=b"", more=False):
    return {"type": "http.request", "body": body, "more_body": more}


async def ask(application, path="/", method="GET", parts=None, query="", **headers):
    """After its parts, the client stays silent."""
    waiting, sent = list(parts or [part()]), []

    async def receive():
        return waiting.pop(0) if waiting else await asyncio.Future()

    async def send(message):
        sent.append(message)

    fields = [(name.replace("_", "-").encode(), text.encode()) for name, text in headers.items()]
    await application(
        {
            "type": "http",
            "path": path,
            "method": method,
            "headers": fields,
            "query_string": query.encode(),
        },
        receive,
        send,
    )
    start, *bodies = sent
    told = {name.decode(): value.decode() for name, value in start["headers"]}
    return Answer(start["status"], told, b"".join(each.get("body", b"") for each in bodies))
