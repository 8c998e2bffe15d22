"""The few places that every page leads to."""

from typing import Any, NamedTuple

from django import template
from django.template import Context
from django.urls import reverse

from solver.games import GAMES

register = template.Library()

PLACE_OF = {
    **{slug: game.variant_of or slug for slug, game in GAMES.items()},
    **dict.fromkeys(("learn", "train", "patterns", "start"), "learn"),
    **dict.fromkeys(("play", "analyse"), "minesweeper"),
    **dict.fromkeys(("me", "accounts", "settings"), "me"),
    **dict.fromkeys(("daily", "race"), "daily"),
}
"""By the first part of a page's path."""


class Place(NamedTuple):
    slug: str
    """It is also the place's path."""
    title: str
    icon: str


PLACES = [
    *(Place(slug, game.title, slug) for slug, game in GAMES.items() if not game.variant_of),
    Place("daily", "Daily", "calendar"),
    Place("learn", "Learn", "book"),
    Place("me", "Me", "person"),
]


@register.inclusion_tag("site/_places.html", takes_context=True)
def places(context: Context) -> dict[str, Any]:
    """An error's page may have no request."""
    path = context["request"].path_info if "request" in context else "/"
    return {"places": PLACES, "current": PLACE_OF.get(path.split("/")[1])}


@register.inclusion_tag("site/_door.html")
def door(route: str, *args: str, icon: str, title: str, line: str) -> dict[str, str]:
    """A row that leads to a page."""
    return {"url": reverse(route, args=args), "icon": icon, "title": title, "line": line}
