import time
from io import BytesIO

import pytest
from django.test import Client

from gallery.hosting.links import Answer
from gallery.hosting.page_cache import (
    KEY,
    LIFETIME,
    LONGEST_PAGE,
    MOST_PAGES,
    RENEWED_AT,
    PageCache,
    key_of,
)

GET = {"REQUEST_METHOD": "GET", "PATH_INFO": "/"}


def page(body=b"page", status=200, headers=()):
    return Answer(status, list(headers), BytesIO(body), time.monotonic())


@pytest.mark.parametrize("cookie", ["", "csrftoken=abc"])
def test_visitors_without_a_session_share_a_key(cookie):
    assert key_of("/", GET | {"HTTP_COOKIE": cookie}) == key_of("/", GET) is not None


@pytest.mark.parametrize("cookie", ["sessionid=1", "csrftoken=a; sessionid=1", "messages=1", "x"])
def test_any_other_cookie_makes_a_page_ones_own(cookie):
    assert key_of("/", GET | {"HTTP_COOKIE": cookie}) is None


@pytest.mark.parametrize("method", ["POST", "HEAD"])
def test_only_a_get_has_a_key(method):
    assert key_of("/", GET | {"REQUEST_METHOD": method}) is None


@pytest.mark.parametrize("path", ["/minesweeper/5x5/1/", "/me/", "/accounts/login/", "/nowhere/"])
def test_a_page_that_is_not_marked_has_no_key(path):
    assert key_of(path, GET) is None


@pytest.mark.parametrize("name", ["HTTP_HOST", "QUERY_STRING", "HTTP_X_FORWARDED_PROTO"])
def test_another_address_has_another_key(name):
    assert key_of("/", GET | {name: "other"}) != key_of("/", GET)


@pytest.mark.parametrize("path", ["/", "/daily/", "/{slug}/"])
def test_a_marked_page_varies_only_with_its_key_and_holds_no_token(mines, path):
    path = path.format(slug=mines.slug)
    response = Client().get(path)
    varies = {f"HTTP_{name.upper().replace('-', '_')}" for name in response["Vary"].split(", ")}
    assert key_of(path, GET)
    assert varies <= {*KEY, "HTTP_COOKIE"}
    assert (response.status_code, dict(response.cookies)) == (200, {})
    assert "csrfmiddlewaretoken" not in response.text


def aged(seconds):
    cache, first = PageCache(), page(headers=[("content-type", "text/html")])
    cache.keep("key", first._replace(asked_at=first.asked_at - seconds))
    assert first.body.read() == b"page"
    return cache


@pytest.fixture
def still_clock(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 100)


def test_a_page_is_given_out_with_its_age(still_clock):
    cache = aged(2.5)
    for _ in range(2):
        again = cache.get("key")
        assert again.body.read() == b"page"
        assert again.headers == [("content-type", "text/html"), ("age", "2")]


@pytest.mark.parametrize(
    ("age", "given"), [(RENEWED_AT, [False, True, True]), (LIFETIME, [False, False, False])]
)
def test_one_request_renews_an_ageing_page_and_none_gets_an_old_one(still_clock, age, given):
    cache = aged(age)
    assert [bool(cache.get("key")) for _ in given] == given


@pytest.mark.parametrize(
    "answer",
    [
        {"status": 404},
        {"headers": [("set-cookie", "csrftoken=a")]},
        {"body": bytes(LONGEST_PAGE + 1)},
    ],
    ids=["refusal", "cookie", "long"],
)
def test_an_answer_that_cannot_be_kept_ends_the_one_before(still_clock, answer):
    cache = PageCache()
    cache.keep("key", page())
    cache.keep("key", page(**answer))
    assert cache.get("key") is None


def test_the_oldest_page_makes_room(still_clock):
    cache = PageCache()
    for key in [0, *range(1, MOST_PAGES), 0, MOST_PAGES]:
        cache.keep(key, page())
    assert [key for key in range(MOST_PAGES + 1) if not cache.get(key)] == [1]
