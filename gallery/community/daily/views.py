from datetime import date
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from gallery.catalogue.dataset.opengraph import preview_response
from gallery.catalogue.walkthroughs import views as walkthroughs
from gallery.community.daily.choosing import daily_on
from gallery.community.daily.models import Daily, DailyReport, end_of, today
from gallery.community.daily.streaks import is_in_time, streak_of, with_wins
from gallery.community.daily.times import spread_around
from gallery.editing.curation.hiding import WITHDRAWN
from gallery.editing.curation.reactions import report_page
from gallery.play.attempts import Subject
from gallery.play.models import Attempt
from gallery.play.views import play_context, takes_moves
from gallery.players.identity import player_of
from gallery.progress.standing import numbers_solved
from gallery.site.errors import Problem
from gallery.site.metering import metered
from gallery.site.request import Request
from puzzles.opengraph import preview
from solver.games import GAMES

ARCHIVE_PAGE = 28
NOT_BEGUN = "That day has not begun."


def daily_or_404(kind: str, day: date) -> Daily:
    found = daily_on(kind, day)
    if found is None:
        raise Problem(NOT_BEGUN if day > today() else "That day has no such puzzle.", 404)
    if found.curation.hidden:
        raise Problem(WITHDRAWN, 404)
    return found


def _first_win(request: Request, found: Daily) -> Attempt | None:
    [(_, win)] = with_wins([found], player_of(request))
    return win


@require_safe
def index(request: Request) -> HttpResponse:
    player = player_of(request)
    todays = [found for kind in GAMES if (found := daily_on(kind, today()))]
    past = Paginator(Daily.objects.shown().filter(day__lt=today()), ARCHIVE_PAGE)
    page = past.get_page(request.GET.get("page"))
    cards = with_wins([*todays, *page], player)
    context = {
        "today": today(),
        "ends": end_of(today()),
        "todays": cards[: len(todays)],
        "archive": cards[len(todays) :],
        "page": page,
        "streak": streak_of(player),
    }
    return render(request, "community/daily/index.html", context)


@require_safe
def daily(request: Request, kind: str, day: date) -> HttpResponse:
    found = daily_or_404(kind, day)
    context = play_context(request, found.subject) | {"daily": found} | _result(request, found)
    return render(request, "community/daily/daily.html", context)


@takes_moves
def moves(kind: str, day: date) -> Subject:
    return daily_or_404(kind, day).subject


@require_safe
def for_offline(request: Request) -> HttpResponse:
    """Today's puzzles that are left to win, for a device to keep."""
    todays = [found for kind in GAMES if (found := daily_on(kind, today()))]
    left = [found for found, win in with_wins(todays, player_of(request)) if not win]
    boards = [(one, one.subject.unbegun()) for one in left if not one.curation.hidden]
    context = {"boards": boards, "ends": end_of(today())}
    return render(request, "community/daily/_for_offline.html", context)


@require_safe
def result(request: Request, kind: str, day: date) -> HttpResponse:
    found = daily_or_404(kind, day)
    if not request.htmx:
        return redirect(found)
    return render(
        request, "community/daily/_result.html", {"daily": found} | _result(request, found)
    )


def _result(request: Request, found: Daily) -> dict[str, Any]:
    if not (win := _first_win(request, found)):
        return {}
    return {
        "win": win,
        "streak": streak_of(player_of(request)),
        "recent": win.moved_at.date() == today(),
        "late": win.moved_at >= found.ends,
        "spread": spread_around(win),
        "is_for_album": _is_for_album(found, win.player_id),
        "in_time": is_in_time(found.day, win.created_at, win.moved_at),
    }


def _is_for_album(found: Daily, player_id: int) -> bool:
    """Whether it is a picture that the player's album still lacks."""
    series, number = found.curation.series, found.curation.number
    if not (series and number and series.is_pictures):
        return False
    return not numbers_solved(player_id, series.pk, [number])


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: Request, kind: str, day: date) -> HttpResponse:
    found = daily_or_404(kind, day)
    return report_page(request, found, DailyReport, daily=found)


@metered
@require_http_methods(["GET", "HEAD", "POST"])
def walkthrough(request: Request, kind: str, day: date) -> HttpResponse:
    found = daily_or_404(kind, day)
    return walkthroughs.walkthrough(request, found.subject, str(found))


@require_safe
def picture(request: Request, kind: str, day: date) -> HttpResponse:
    found = daily_or_404(kind, day)
    words = f"Daily {found.game.name}", f"{day.day} {day:%b %Y}", found.profile.grade.slug
    return preview_response(preview(found.sketch, *words))
