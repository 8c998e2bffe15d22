"""How the crowd joins other pages."""

from datetime import datetime
from typing import Any

from django import template
from django.utils import timezone
from django.utils.timesince import timesince

from gallery.crowd.chart import chart
from gallery.crowd.pulse import Pulse
from gallery.play.models import Attempt
from gallery.players.models import public_name
from gallery.progress.models import Solve
from gallery.progress.standing import Standing
from puzzles.catalogue import Entry

register = template.Library()


@register.inclusion_tag("crowd/_crowd.html")
def crowd(standing: Standing | None = None) -> dict[str, Any]:
    """The shared progress in a standing's series, or else in all."""
    if standing is None:
        return {"pulse": Pulse.of_site()}
    return {"pulse": Pulse.of(standing), "chart": chart(standing)}


@register.inclusion_tag("crowd/_credit.html")
def credit(entry: Entry) -> dict[str, Any]:
    firsts = Solve.objects.filter(series=entry.series, number=entry.number, first=True)
    return {"solve": firsts.values("solved_at", solver=public_name()).first()}


@register.filter
def was_first(attempt: Attempt) -> bool:
    """Whether this very win was the first that anyone made."""
    if attempt.number is None:
        return False
    own = Solve.objects.filter(player=attempt.player_id, solved_at=attempt.moved_at, first=True)
    return own.filter(series=attempt.series_id, number=attempt.number).exists()


@register.filter
def ago(moment: datetime) -> str:
    if (timezone.now() - moment).total_seconds() < 60:
        return "just now"
    return f"{timesince(moment, depth=1)} ago"
