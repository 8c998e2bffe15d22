"""The lanes in which requests wait for a worker: moves go first, and polls are shed first.

A view names its lane with `@in_lane`, and `gallery.hosting.scheduler` does the rest. One that is
`@cached_when_busy` need not wait at all: see `gallery.hosting.page_cache`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., object])


@dataclass(frozen=True, eq=False)
class Lane:
    name: str
    share: float
    """How many of the workers its requests may have at once."""
    gives_way: float
    """For how many seconds one of its requests lets later moves go ahead."""
    patience: float
    """After how many seconds of waiting one is answered with a 503."""


MOVES = Lane("moves", share=1, gives_way=0, patience=30)
PAGES = Lane("pages", share=0.6, gives_way=0.5, patience=10)
SLOW = Lane("slow", share=0.4, gives_way=8, patience=8)
POLLS = Lane("polls", share=0.2, gives_way=1, patience=1)
LANES = (MOVES, PAGES, SLOW, POLLS)

# The views there are not ours to mark. They hash passwords, and vet puzzles.
SLOW_PATHS = ("/accounts/", "/admin/")
LONGEST_PATH = 200


def in_lane(lane: Lane) -> Callable[[View], View]:
    def mark(view: View) -> View:
        vars(view)["lane"] = lane
        return view

    return mark


def cached_when_busy(view: View) -> View:
    """For a page that is the same for all without a session. It may then be seconds old."""
    vars(view)["cached_when_busy"] = True
    return view


def lane_of(path: str) -> Lane:
    if path.startswith(SLOW_PATHS):
        return SLOW
    return getattr(_view_at(path[:LONGEST_PATH]), "lane", PAGES)


def is_cached_when_busy(path: str) -> bool:
    return hasattr(_view_at(path[:LONGEST_PATH]), "cached_when_busy")


@lru_cache(maxsize=4096)
def _view_at(path: str) -> Callable[..., object] | None:
    try:
        return resolve(path).func
    except Resolver404:
        return None
