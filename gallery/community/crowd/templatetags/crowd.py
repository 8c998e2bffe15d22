"""How the crowd joins other pages."""

from datetime import datetime
from typing import Any

from django import template
from django.utils import timezone
from django.utils.timesince import timesince

from gallery.community.crowd.activity import Activity
from gallery.play.models import Attempt
from gallery.players.models import public_name
from gallery.progress.solves import first_solve
from gallery.progress.standing import Standing
from puzzles.catalogue import Entry

register = template.Library()


@register.inclusion_tag("community/crowd/_crowd.html")
def crowd(standing: Standing | None = None) -> dict[str, Any]:
    """The shared progress in a standing's series, or else in all."""
    if standing is None:
        return {"activity": Activity.of_site()}
    return {"activity": Activity.of(standing)}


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
