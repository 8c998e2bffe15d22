"""Recent pages, which the gateway gives out again while the workers are busy.

They are for visitors without a session. A crowd that follows one link then costs a page every
few seconds, and not a page each.
"""

import time
from collections.abc import Hashable
from dataclasses import dataclass
from io import BytesIO

from django.conf import settings
from django.http import parse_cookie

from gallery.hosting.links import Answer
from gallery.hosting.wire import Environ, Headers
from gallery.site.lanes import is_cached_when_busy

LIFETIME = 4
"""Seconds, as between two polls of a page that is open."""
RENEWED_AT = 3
"""The age at which one request is let through, so that the rest never find the page gone."""
MOST_PAGES = 128
LONGEST_PAGE = 256 << 10
KEY = (
    "wsgi.url_scheme",
    "HTTP_X_FORWARDED_PROTO",
    "HTTP_HOST",
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_ACCEPT_ENCODING",
    "HTTP_HX_REQUEST",
)


@dataclass
class Page:
    asked_at: float
    headers: Headers
    body: bytes
    is_being_renewed: bool = False


def key_of(path: str, environ: Environ) -> Hashable | None:
    """All that the answer depends on, or None if it may be one visitor's own."""
    if environ["REQUEST_METHOD"] != "GET" or not is_cached_when_busy(path):
        return None
    if parse_cookie(environ.get("HTTP_COOKIE", "")).keys() - {settings.CSRF_COOKIE_NAME}:
        return None
    return tuple(map(environ.get, KEY))


class PageCache:
    def __init__(self) -> None:
        self._pages: dict[Hashable, Page] = {}
        """The oldest comes first."""

    def get(self, key: Hashable) -> Answer | None:
        page = self._pages.get(key)
        if page is None or (age := time.monotonic() - page.asked_at) >= LIFETIME:
            return None
        if age >= RENEWED_AT and not page.is_being_renewed:
            page.is_being_renewed = True
            return None
        return Answer(200, [*page.headers, ("age", str(int(age)))], BytesIO(page.body))

    def keep(self, key: Hashable, answer: Answer) -> None:
        self._pages.pop(key, None)
        # A page with a CSRF token, which is one visitor's own, always sets its cookie.
        if answer.status != 200 or "set-cookie" in dict(answer.headers):
            return
        body = answer.body.read(LONGEST_PAGE + 1)
        answer.body.seek(0)
        if len(body) <= LONGEST_PAGE:
            self._pages[key] = Page(answer.asked_at, answer.headers, body)
        if len(self._pages) > MOST_PAGES:
            del self._pages[next(iter(self._pages))]
