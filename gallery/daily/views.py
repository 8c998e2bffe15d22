from collections.abc import Sequence
from datetime import date
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from gallery.daily.choosing import daily_on
from gallery.daily.models import Daily, today
from gallery.daily.streaks import streak_of
from gallery.dataset.opengraph import preview_response
from gallery.play import attempts
from gallery.play.models import Attempt
from gallery.play.views import first_moves, play_context
from gallery.players.identity import ensure_player, player_of, throttle_player
from gallery.walkthroughs import views as walkthroughs
from gallery.web.errors import Problem
from gallery.web.request import Request
from puzzles.opengraph import preview
from solver.games import GAMES

ARCHIVE_PAGE = 28


def _daily_or_404(kind: str, day: date) -> Daily:
    if found := daily_on(kind, day):
        return found
    raise Problem("That day has not begun." if day > today() else "That day had no puzzle.", 404)


def _first_wins(request: Request, dailies: Sequence[Daily]) -> dict[str, Attempt]:
    if not (player := player_of(request)):
        return {}
    wins = player.attempts.won().filter(subject__in=[one.path for one in dailies])
    return {win.subject: win for win in wins.defer("record", "log").order_by("-ordinal")}


@require_safe
def index(request: Request) -> HttpResponse:
    todays = [found for kind in GAMES if (found := daily_on(kind, today()))]
    past = Paginator(Daily.objects.filter(day__lt=today()), ARCHIVE_PAGE)
    page = past.get_page(request.GET.get("page"))
    wins = _first_wins(request, [*todays, *page])
    context = {
        "today": today(),
        "todays": [(one, wins.get(one.path)) for one in todays],
        "archive": [(one, wins.get(one.path)) for one in page],
        "page": page,
        "streak": streak_of(player_of(request)),
    }
    return render(request, "daily/index.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def daily(request: Request, kind: str, day: date) -> HttpResponse:
    """On its day the board is withheld until a POST starts the clock."""
    found = _daily_or_404(kind, day)
    if request.method == "POST":
        throttle_player(request, "rows")
        attempts.begin(ensure_player(request), found.subject)
        return redirect(found)
    context: dict[str, Any] = play_context(request, found.subject) | {"daily": found}
    if found.is_today and context["attempt"].player_id is None:
        return render(request, "daily/covered.html", {"daily": found})
    return render(request, "daily/daily.html", context | _result(request, found))


@require_POST
def moves(request: Request, kind: str, day: date) -> HttpResponse:
    subject = _daily_or_404(kind, day).subject
    if subject.covered and not attempts.current(player_of(request), subject):
        raise Problem("Today’s puzzle stays covered until you start it.", 403)
    return first_moves(request, subject)


@require_safe
def result(request: Request, kind: str, day: date) -> HttpResponse:
    found = _daily_or_404(kind, day)
    if not request.htmx:
        return redirect(found)
    return render(request, "daily/_result.html", {"daily": found} | _result(request, found))


def _result(request: Request, found: Daily) -> dict[str, Any]:
    win = _first_wins(request, [found]).get(found.path)
    return {"win": win, "streak": streak_of(player_of(request))} if win else {}


@require_http_methods(["GET", "HEAD", "POST"])
def walkthrough(request: Request, kind: str, day: date) -> HttpResponse:
    found = _daily_or_404(kind, day)
    if found.is_today and not _first_wins(request, [found]):
        raise Problem("Until the day ends, the walkthrough is for those who have solved it.", 403)
    return walkthroughs.walkthrough(request, found.subject, str(found))


@require_safe
def picture(request: Request, kind: str, day: date) -> HttpResponse:
    found = _daily_or_404(kind, day)
    words = f"Daily {found.game.name}", f"{day.day} {day:%b %Y}", found.profile.grade.slug
    return preview_response(preview(found.sketch, *words))
