"""How the crowd joins other pages."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django import template
from django.urls import get_script_prefix
from django.utils import timezone
from django.utils.timesince import timesince

from gallery.community.crowd.activity import Activity
from gallery.community.crowd.mosaics import helped_by
from gallery.community.crowd.streaming import ROUTE
from gallery.play.models import Attempt
from gallery.players.models import Player, public_name
from gallery.progress.models import Solve
from gallery.progress.sections import progress_of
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
    """A section's progress and company. It opens the event stream, where the server has one."""
    solved, total = progress_of(Standing(Shelf(series), None), [section])[section]
    bar = {"series": series, "section": section, "solved": solved, "total": total}
    # Only a request that came through gallery.asgi has this.
    if "asgi.scope" in context["request"].META:
        route = ROUTE.format(game=series.kind, shape=series.shape)
        bar["stream_url"] = get_script_prefix() + route.removeprefix("/")
        # The page's cards were read a moment ago, so the stream begins a little earlier.
        earlier = Solve.objects.filter(series=series, solved_at__lt=timezone.now() - RENDERING)
        bar["after"] = earlier.values_list("pk", flat=True).last() or 0
    return bar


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
