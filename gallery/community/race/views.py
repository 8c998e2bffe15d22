from datetime import date

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from gallery.community.daily.models import today
from gallery.community.daily.views import NOT_BEGUN
from gallery.community.race.races import Race, races_on
from gallery.play import attempts
from gallery.play.attempts import Subject
from gallery.play.views import takes_moves
from gallery.players.identity import ensure_player, player_of, throttle_player
from gallery.site.errors import Problem
from gallery.site.metering import metered
from gallery.site.request import Request
from solver.core.limits import OutOfBudget

UNDEALT = "No matching board turned up in time. Your go is not used, so please start again."


def race_or_404(kind: str, day: date) -> Race:
    if day > today():
        raise Problem(NOT_BEGUN, 404)
    if not (race := races_on(day).get(kind)):
        raise Problem("This game has no race.", 404)
    return race


@metered
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: Request, kind: str) -> HttpResponse:
    """Today's starting line. Only a POST deals, so no prefetch or reload can use up the go."""
    race = race_or_404(kind, today())
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        throttle_player(request, "rows")
        try:
            return redirect(race.start(ensure_player(request)))
        except OutOfBudget:
            raise Problem(UNDEALT, 503, retry_after=1) from None
    if attempts.current(player_of(request), race.subject):
        return redirect(race)
    return render(request, "community/race/start.html", {"race": race})


@require_safe
def board(request: Request, kind: str, day: date) -> HttpResponse:
    """A player's own game. Its address has its day, so a reload after midnight still finds it."""
    race = race_or_404(kind, day)
    if attempt := attempts.current(player_of(request), race.subject):
        return render(request, "community/race/race.html", {"race": race, "attempt": attempt})
    return redirect("race", kind) if race.is_today else redirect("daily-rankings", kind, day)


@takes_moves
def moves(kind: str, day: date) -> Subject:
    return race_or_404(kind, day).subject
