"""Sending the prepared files, with a length, and from any byte so that a download can resume.

Granian's static files have neither. This is an ASGI application in front of the site, so a slow
reader holds no Django worker.
"""

import asyncio
import os
import re
from collections.abc import Mapping
from email.utils import formatdate
from http import HTTPStatus
from pathlib import Path
from typing import BinaryIO, NamedTuple

from gallery.site.asgi import Application, Message, Receive, Send

ROUTE = "/dataset/files"
"""Where `serve`, or a proxy in front of it, offers the public folder."""
NAME = re.compile(r"[\w-][\w.-]{0,200}\.gz(\.sha256)?", re.ASCII)
RANGE = re.compile(r"bytes=([0-9]{0,30})-([0-9]{0,30})", re.IGNORECASE)
PIECE = 128 << 10


class Reply(NamedTuple):
    status: HTTPStatus
    headers: dict[str, str]
    span: range = range(0)
    """Which bytes of the file are sent."""


class FileSender:
    """Answers for the files of a folder, and leaves every other request to the site."""

    def __init__(self, site: Application, folder: Path) -> None:
        self._site, self._folder = site, folder

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if not (file := await self._opened(scope)):
            return await self._site(scope, receive, send)
        with file:
            asked = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
            status, headers, span = reply_to(asked, os.fstat(file.fileno()))
            headers |= {
                "content-type": "application/gzip" if file.name.endswith(".gz") else "text/plain",
                "x-content-type-options": "nosniff",
                # No cache may keep a file without asking: one of its puzzles may yet be hidden.
                "cache-control": "no-cache",
            }
            fields = [(name.encode(), value.encode()) for name, value in headers.items()]
            await send({"type": "http.response.start", "status": status.value, "headers": fields})
            await _send_body(file, span if scope["method"] == "GET" else range(0), receive, send)
        return None

    async def _opened(self, scope: Message) -> BinaryIO | None:
        route, _, name = scope["path"].rpartition("/")
        if route != ROUTE or scope["method"] not in ("GET", "HEAD") or not NAME.fullmatch(name):
            return None
        path: Path = self._folder / name
        try:
            return await asyncio.to_thread(lambda: path.open("rb"))
        except OSError:
            return None


def reply_to(asked: Mapping[str, str], file: os.stat_result) -> Reply:
    """What RFC 9110 gives a request with these headers. Only a single range is honoured."""
    size, tag = file.st_size, f'"{file.st_mtime_ns:x}-{file.st_size:x}"'
    date = formatdate(file.st_mtime, usegmt=True)
    headers = {"etag": tag, "last-modified": date, "accept-ranges": "bytes"}
    if tag in asked.get("if-none-match", ""):
        return Reply(HTTPStatus.NOT_MODIFIED, headers)
    is_same_file = asked.get("if-range", tag) in (tag, date)
    span = _span(asked.get("range", ""), size) if is_same_file else None
    if span is None:
        return Reply(HTTPStatus.OK, headers | {"content-length": str(size)}, range(size))
    part = f"{span[0]}-{span[-1]}" if span else "*"
    headers |= {"content-length": str(len(span)), "content-range": f"bytes {part}/{size}"}
    status = HTTPStatus.PARTIAL_CONTENT if span else HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE
    return Reply(status, headers, span)


def _span(header: str, size: int) -> range | None:
    """The bytes that a Range asks for, or None if it is to be ignored."""
    first, last = found.groups() if (found := RANGE.fullmatch(header)) else ("", "")
    if not first:
        return range(max(0, size - int(last)), size) if last else None
    if last and int(last) < int(first):
        return None
    return range(size)[int(first) : int(last) + 1 if last else None]


async def _send_body(file: BinaryIO, span: range, receive: Receive, send: Send) -> None:
    """Granian makes `send` wait for a slow reader, but does not make it fail for one that left."""
    leaving = asyncio.create_task(_disconnection(receive))
    try:
        file.seek(span.start)
        left, more = len(span), True
        while more and not leaving.done():
            piece = await asyncio.to_thread(file.read, min(left, PIECE))
            left -= len(piece)
            more = bool(left and piece)
            await send({"type": "http.response.body", "body": piece, "more_body": more})
    finally:
        leaving.cancel()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
