"""The gateway and a worker. tests/trials/hosting.py tries them on granian, as processes."""

import asyncio
import json
import math
import socket
import threading
from contextlib import closing, suppress
from itertools import count

import pytest
from django.utils.safestring import SafeString

from gallery.hosting import gateway, page_cache
from gallery.hosting.gateway import CHUNK, MAX_BODY, SMALL_BODY, Gateway
from gallery.hosting.wire import Meeting
from gallery.hosting.worker import answer_gateway

CUT = {"type": "http.disconnect"}


def piece(body, more=True):
    return {"type": "http.request", "body": body, "more_body": more}


def length(count):
    return [(b"content-length", b"%d" % count)]


class Died(Exception):
    pass


class Site:
    def __init__(self):
        self.meeting, self.runner = Meeting.open(), asyncio.Runner()
        self.seen, self.gateway = [], Gateway(self.meeting, at_once=1)
        self.application = self.echo
        self.add_worker()

    def add_worker(self):
        def work():
            # A test that asks nothing of it may be over before it has joined.
            with suppress(Died, OSError):
                answer_gateway(lambda *request: self.application(*request), self.meeting)

        threading.Thread(target=work, daemon=True).start()

    def close(self):
        self.runner.close()
        self.meeting.listener.close()

    def echo(self, environ, start_response):
        self.seen.append(environ)
        start_response("200 OK", [("Set-Cookie", " a=b")])
        return [environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))]

    async def ask(self, headers=(), messages=(), path="/", method="POST"):
        """After its messages the client falls silent."""
        waiting, sent = asyncio.Queue(), asyncio.Queue()
        for message in messages:
            waiting.put_nowait(message)
        scope = {
            "method": method,
            "path": path,
            "raw_path": path.encode(),
            "query_string": b"",
            "client": ("192.0.2.1", 1),
            "server": ("localhost", 80),
            "http_version": "1.1",
            "scheme": "http",
            "headers": headers,
        }
        await self.gateway(scope, waiting.get, sent.put)
        start, *rest = (sent.get_nowait() for _ in range(sent.qsize()))
        assert [each["more_body"] for each in rest] == [True] * (len(rest) - 1) + [False]
        return start["status"], b"".join(each["body"] for each in rest)

    def __call__(self, *arguments, **options):
        return self.runner.run(self.ask(*arguments, **options))


@pytest.fixture
def site():
    with closing(Site()) as site:
        yield site


@pytest.mark.parametrize("headers", [length(4), [(b"transfer-encoding", b"chunked")]])
def test_a_body_is_gathered_whole(site, headers):
    assert site(headers, [piece(b"ab"), piece(b"cd"), piece(b"", more=False)]) == (200, b"abcd")


@pytest.mark.parametrize("headers", [length(4), [(b"transfer-encoding", b"chunked")]])
def test_a_body_that_is_cut_short_reaches_no_view(site, headers):
    assert site(headers, [piece(b"ab"), CUT]) == (400, b"The request was cut short.")
    assert site.seen == []


def test_a_body_that_ends_before_its_length_is_cut_short(site):
    assert (site(length(4), [piece(b"ab", more=False)])[0], site.seen) == (400, [])


def test_a_body_that_stalls_is_given_up(site, monkeypatch):
    monkeypatch.setattr(gateway, "BODY_SECONDS", 0.01)
    assert (site(length(4), [piece(b"ab")])[0], site.seen) == (408, [])


def test_a_body_past_the_limit_is_refused_whether_or_not_it_says_so(site):
    status, body = site(length(MAX_BODY + 1), path="/api/")
    assert (status, json.loads(body)) == (413, {"error": "A request is limited to 11 MB."})
    assert site([(b"transfer-encoding", b"chunked")], [piece(bytes(MAX_BODY + 1))])[0] == 413


@pytest.mark.parametrize("size", [CHUNK - 1, CHUNK, 2 * CHUNK + 1, MAX_BODY])
def test_a_long_answer_is_sent_whole(site, size):
    body = (b"foothold." * size)[:size]
    assert site(length(size), [piece(body)]) == (200, body)


def test_stalled_uploads_hold_bounded_memory_and_leave_room_for_small_bodies(site, monkeypatch):
    monkeypatch.setattr(gateway, "MOST_HELD", 3 * SMALL_BODY)
    large = bytes(3 * SMALL_BODY)

    async def story():
        stalled = asyncio.create_task(site.ask(length(len(large) + 1), [piece(large)]))
        await asyncio.sleep(0)
        assert (await site.ask(length(len(large)), [piece(large)]))[0] == 503
        assert (await site.ask(length(2), [piece(b"ab")]))[0] == 200
        stalled.cancel()
        await asyncio.wait([stalled])
        assert (await site.ask(length(len(large)), [piece(large)]))[0] == 200

    site.runner.run(story())


def test_headers_arrive_as_they_were_sent_and_none_passes_for_another(site):
    cookies = [(b"cookie", "city=Zürich".encode()), (b"cookie", b"sessionid=1")]
    site([*cookies, (b"x-forwarded-for", b"192.0.2.9"), (b"x_forwarded_for", b"192.0.2.66")])
    [environ] = site.seen
    assert environ["HTTP_COOKIE"].encode("latin-1").decode() == "city=Zürich; sessionid=1"
    assert environ["HTTP_X_FORWARDED_FOR"] == "192.0.2.9"


def test_a_request_whose_worker_dies_is_told_to_try_again_and_the_next_is_served(site):
    def die(environ, start_response):
        raise Died

    site.application = die
    assert site()[0] == 503
    site.application = site.echo
    site.add_worker()
    assert site(length(2), [piece(b"ab")]) == (200, b"ab")


def test_a_stranger_is_sent_no_request(site):
    with socket.create_connection(site.meeting.listener.getsockname()) as stranger:
        stranger.sendall(bytes(len(site.meeting.password)))
        assert [site()[0] for _ in range(3)] == [200] * 3
        with suppress(ConnectionResetError):
            assert stranger.recv(1) == b""


def test_a_header_that_is_a_safe_string_is_sent(site):
    def redirect(environ, start_response):
        start_response("302 Found", [(SafeString("Location"), SafeString("/"))])
        return []

    site.application = redirect
    assert site() == (302, b"")


def test_a_page_comes_from_the_cache_only_while_others_wait(site, monkeypatch):
    monkeypatch.setattr(page_cache, "RENEWED_AT", math.inf)
    monkeypatch.setattr(page_cache, "LIFETIME", math.inf)
    pages, gate = count(), threading.Event()

    def numbered(environ, start_response):
        start_response("200 OK", [])
        if environ["REQUEST_METHOD"] == "POST":
            gate.wait()
            return []
        return [b"%d" % next(pages)]

    async def look(*headers):
        return (await site.ask(headers, method="GET"))[1]

    async def story():
        assert [await look(), await look()] == [b"0", b"1"]
        waiting = [asyncio.create_task(site.ask()) for _ in range(2)]
        own = asyncio.create_task(look((b"cookie", b"sessionid=1")))
        await asyncio.sleep(0)
        assert await look() == b"1"
        gate.set()
        await asyncio.wait(waiting)
        assert [await own, await look()] == [b"2", b"3"]

    site.application = numbered
    site.runner.run(story())
