"""How the crowd joins other pages."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import get_script_prefix
from django.utils import timezone
from django.utils.timesince import timesince

from gallery.catalogue.walls.browse import Card
from gallery.community.crowd.activity import Activity
from gallery.community.crowd.mosaics import helped_by
from gallery.community.crowd.streaming import ROUTE
from gallery.play.models import Attempt
from gallery.players.models import Player, public_name
from gallery.progress.models import Solve
from gallery.progress.sections import progress_of, section_of
from gallery.progress.solves import first_solve
from gallery.progress.standing import Standing
from puzzles.catalogue import Entry, Shelf
from puzzles.index.files import IndexMissing
from puzzles.models import Series

RENDERING = timedelta(seconds=1)

register = template.Library()


@register.inclusion_tag("community/crowd/_crowd.html")
def crowd(standing: Standing | None = None) -> dict[str, Any]:
    """The shared progress in a standing's series, or else in all."""
    if standing is None:
        return {"activity": Activity.of_site()}
    return {"activity": Activity.of(standing)}


@register.inclusion_tag("community/crowd/_section_bar.html", takes_context=True)
def section_bar(context: template.Context, series: Series, section: int) -> dict[str, Any]:
    """A section's progress and company, which the series's stream keeps current."""
    solved, total = progress_of(Standing(Shelf(series), None), [section])[section]
    bar = {"series": series, "section": section, "solved": solved, "total": total}
    return bar | {"streams": _streams(context["request"], {series: [section]}, is_passing=False)}


@register.inclusion_tag("community/crowd/_streams.html", takes_context=True)
def streams_of(context: template.Context, cards: Iterable[Card]) -> dict[str, Any]:
    """Have other people's wins appear on a short wall."""
    sections = defaultdict(list)
    for card in cards:
        sections[card.entry.series].append(section_of(card.entry.number))
    return {"streams": _streams(context["request"], sections, is_passing=True)}


def _streams(
    request: HttpRequest, sections: dict[Series, list[int]], *, is_passing: bool
) -> list[dict[str, Any]]:
    """What live.js needs to follow the sections of some series, where the server has a stream."""
    # Only a request that came through gallery.asgi has this.
    if "asgi.scope" not in request.META:
        return []
    # The page's cards were read a moment ago, so the stream begins a little earlier.
    earlier = Solve.objects.filter(solved_at__lt=timezone.now() - RENDERING)
    return [
        {
            "series": series.slug,
            "url": get_script_prefix() + ROUTE.format(game=series.kind, shape=series.shape)[1:],
            "after": earlier.filter(series=series).values_list("pk", flat=True).last() or 0,
            "section": min(shown),
            "reach": max(1, max(shown) - min(shown)),
            "isPassing": is_passing,
        }
        for series, shown in sections.items()
    ]


@register.inclusion_tag("community/crowd/_helped.html")
def sections_helped(player: Player | None) -> dict[str, Any]:
    with suppress(IndexMissing):
        return {"helped": helped_by(player) if player else []}
    return {}


@register.inclusion_tag("community/crowd/_credit.html")
def credit(entry: Entry) -> dict[str, Any]:
    first = first_solve(entry.series.pk, entry.number)
    return dict(first.values("solved_at", solver=public_name()).first() or {})


@register.filter
def was_first(attempt: Attempt) -> bool:
    """Whether this very win was the first that anyone made."""
    if attempt.series_id is None or attempt.number is None:
        return False
    first = first_solve(attempt.series_id, attempt.number)
    return first.filter(player=attempt.player_id, solved_at=attempt.moved_at).exists()


@register.filter
def ago(moment: datetime) -> str:
    if (timezone.now() - moment).total_seconds() < 60:
        return "just now"
    return f"{timesince(moment, depth=1)} ago"
