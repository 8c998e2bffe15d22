import asyncio
import errno
import json

import pytest
from starlette.requests import Request
from starlette.responses import Response

from gallery.hosting import admission
from gallery.hosting.admission import MAX_BODY, Admission
from tests.asgi import ask, part, run


class Site:
    """Like Django, it reads a whole body before its view runs."""

    def __init__(self):
        self.seen, self.may_answer = [], asyncio.Event()
        self.may_answer.set()

    async def __call__(self, scope, receive, send):
        self.seen.append(await Request(scope, receive).body())
        await self.may_answer.wait()
        await Response(b"seen")(scope, receive, send)


@pytest.fixture
def site():
    return Site()


def test_a_body_in_parts_arrives_whole(site):
    parts = [part(b"ab" * 100_000, True), part(b"c")]
    assert run(ask(Admission(site), parts=parts)).status == 200
    assert site.seen == [b"ab" * 100_000 + b"c"]


@pytest.mark.parametrize(
    ("parts", "headers", "status"),
    [
        ([part(b"ab")], {"content_length": "3"}, 400),
        ([part(b"ab", True), {"type": "http.disconnect"}], {}, 400),
        ([part(b"ab", True)], {"content_length": "3"}, 408),
        ([part(b"", True)], {"content_length": str(MAX_BODY + 1)}, 413),
        ([part(bytes(MAX_BODY), True), part(b"!")], {}, 413),
        *(
            (None, {"content_type": f"text/plain; charset{charset}"}, 415)
            for charset in ("=utf-7", "=hex", "*=none''%41")
        ),
    ],
)
def test_a_cut_slow_large_or_foreign_body_reaches_no_view(
    site, monkeypatch, parts, headers, status
):
    monkeypatch.setattr(admission, "BODY_SECONDS", 0.01)
    assert (run(ask(Admission(site), parts=parts, **headers)).status, site.seen) == (status, [])


def test_the_api_is_refused_in_json(site):
    answer = run(ask(Admission(site), "/api/", content_length=str(MAX_BODY + 1)))
    assert json.loads(answer.body) == {"error": "A request is limited to 11 MB."}


def test_a_body_for_which_the_disk_has_no_room_gets_a_503(site, monkeypatch):
    def write(file, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(admission.SpooledTemporaryFile, "write", write)
    answer = run(ask(Admission(site)))
    assert (answer.status, b"no room left" in answer.body) == (503, True)


def test_django_gets_a_length_an_ascii_query_and_no_header_in_disguise():
    headers = [(b"x_forwarded_for", b"192.0.2.1"), (b"cookie", "a=Zürich".encode())]
    scope = admission._for_wsgi({"headers": headers, "query_string": "a=é&b=%20".encode()}, 7)
    assert scope["headers"] == [headers[1], (b"content-length", b"7")]
    assert scope["query_string"] == b"a=%C3%A9&b=%20"


def test_only_whole_requests_take_places_and_the_rest_wait_or_are_shed(site, monkeypatch):
    monkeypatch.setattr(admission, "AT_ONCE", 1)
    monkeypatch.setattr(admission, "PATIENCE", 0.05)

    async def scenario():
        app = Admission(site)
        site.may_answer.clear()
        stalled = asyncio.create_task(ask(app, parts=[part(b"a", True)]))
        first, shed = (asyncio.create_task(ask(app)) for _ in range(2))
        await shed
        site.may_answer.set()
        statuses = [(await each).status for each in (first, shed, ask(app))]
        stalled.cancel()
        return statuses

    assert run(scenario()) == [200, 503, 200]


@pytest.mark.parametrize(("seconds", "begun"), [(60, admission.TURNS), (0, 5)])
def test_quick_requests_go_a_few_at_a_time_and_slow_ones_step_aside(
    site, monkeypatch, seconds, begun
):
    monkeypatch.setattr(admission, "TURN_SECONDS", seconds)

    async def scenario():
        app = Admission(site)
        site.may_answer.clear()
        answers = asyncio.gather(*(ask(app) for _ in range(5)))
        for _ in range(100):
            await asyncio.sleep(0)
        seen = len(site.seen)
        site.may_answer.set()
        return seen, {answer.status for answer in await answers}

    assert run(scenario()) == (begun, {200})


def test_a_refusal_is_held_back_without_its_place(monkeypatch):
    monkeypatch.setattr(admission, "AT_ONCE", 1)
    monkeypatch.setattr(admission, "REFUSAL_SECONDS", 60)

    async def site(scope, receive, send):
        await Response(status_code=int(scope["path"][1:]))(scope, receive, send)

    async def scenario():
        app = Admission(site)
        refused = asyncio.create_task(ask(app, "/429"))
        await asyncio.sleep(0.01)
        return (await ask(app, "/200")).status, refused.done()

    assert run(scenario()) == (200, False)
