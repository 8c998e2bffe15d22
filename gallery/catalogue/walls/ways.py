"""The one Next, and the ways in which it may choose a puzzle."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self
from urllib.parse import urlencode

from django.http import HttpRequest

WAYS = {
    "order": "in order",
    "level": "at my level",
    "random": "at random",
    "nobody": "nobody’s yet",
}
WAY_COOKIE = "way"
"""The page sets it when a player chooses a way."""


class Way(NamedTuple):
    slug: str
    label: str
    url: str


@dataclass(frozen=True)
class Next:
    urls: dict[str, str]
    """Where each of the ways on offer leads."""
    chosen: str = "order"

    def by(self, way: str | None) -> Self:
        """With another way chosen, if that is on offer."""
        return replace(self, chosen=way) if way and way in self.urls else self

    def remembered(self, request: HttpRequest) -> Self:
        """With the way that the player last chose. The order keeps within a filter on progress."""
        way = request.COOKIES.get(WAY_COOKIE)
        return self if way == "order" else self.by(way)

    @property
    def url(self) -> str:
        return self.urls[self.chosen]

    @property
    def drifts(self) -> bool:
        """Whether it may lead elsewhere each time that it is asked."""
        return self.chosen != "order"

    @property
    def ways(self) -> list[Way]:
        return [Way(slug, WAYS[slug], url) for slug, url in self.urls.items()]


def with_query(url: str, **more: object) -> str:
    return f"{url}{'&' if '?' in url else '?'}{urlencode(more)}" if more else url
