"""How the races join other pages."""

from typing import Any

from django import template
from django.template import Context

from gallery.community.daily.models import today
from gallery.community.race.races import races_on
from gallery.players.identity import player_of

register = template.Library()


@register.inclusion_tag("community/race/_doors.html", takes_context=True)
def race_doors(context: Context, kind: str = "") -> dict[str, Any]:
    """Today's races, or that of one game, each with the visitor's go at it."""
    races = [race for slug, race in races_on(today()).items() if kind in ("", slug)]
    player, paths = player_of(context["request"]), [race.subject.path for race in races]
    goes = {go.kind: go for go in player.attempts.filter(subject__in=paths)} if player else {}
    return {"races": [(race, goes.get(race.game.slug)) for race in races]}
