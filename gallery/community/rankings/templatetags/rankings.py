"""What the rankings add to a closed game's page and result."""

from typing import Any

from django import template
from django.template import Context

from gallery.community.race.races import Race
from gallery.community.rankings import speed
from gallery.community.rankings.places import places_of
from gallery.community.rankings.tables import Tables, is_listed
from gallery.community.rankings.times import why_unranked
from gallery.play.models import Attempt
from gallery.players.identity import player_of
from gallery.progress.models import Span
from gallery.progress.pace import time_of

register = template.Library()


@register.filter
def speed_figures(win: Attempt) -> list[tuple[str, object]]:
    """A closed game's 3BV and what follows from it, by label. A race's 3BV is everyone's."""
    if not (win.covered and (found := speed.speed_of(win))):
        return []
    figures: list[tuple[str, object]] = [] if win.is_race else [("3BV", found.three_bv)]
    if time := time_of(win):
        figures.append(("3BV/s", speed.rate(found.three_bv, time)))
    figures.append(("Efficiency", speed.efficiency(found.three_bv, found.clicks)))
    return [*figures, ("No-flag", "Yes" if found.no_flag else "No")]


@register.inclusion_tag("community/rankings/_ranking.html")
def ranking(attempt: Attempt) -> dict[str, Any]:
    """Whether a closed game that has ended was ranked, and its place or the reason."""
    if reason := why_unranked(attempt):
        return {"reason": reason}
    player = attempt.player
    return {"places": places_of(attempt), "player": player, "is_listed": is_listed(player)}


@register.inclusion_tag("community/rankings/_replay_notice.html", takes_context=True)
def replay_notice(context: Context) -> dict[str, Any]:
    """Who may watch the visitor's ranked games, with the button that changes it."""
    player = player_of(request := context["request"])
    return {"player": player, "user": request.user, "next": request.path}


@register.inclusion_tag("community/rankings/_table.html", takes_context=True)
def race_table(context: Context, race: Race) -> dict[str, Any]:
    table = Tables(Span.DAY, player_of(context["request"]), race.day).best(race.leaderboard)
    title = "Today’s times" if race.is_today else str(race)
    return {"table": table._replace(title=title), "closed": not race.is_today, "here": True}
