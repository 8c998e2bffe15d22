from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from gallery.learn.tutorial.coach import Coach
from gallery.learn.tutorial.forms import ViewsForm
from gallery.learn.tutorial.tutorials import TUTORIALS, Tutorial
from gallery.play.attempts import Subject
from gallery.play.views import play_context, takes_moves
from gallery.site.errors import Problem, valid
from gallery.site.metering import metered
from gallery.site.request import Request
from puzzles.models import Series
from solver.core.profile import Grade
from solver.games import GAMES


@require_safe
def first_puzzle(request: Request, kind: str) -> HttpResponse:
    tutorial = _tutorial_or_404(kind)
    context = play_context(request, tutorial.subject)
    context |= {
        "tutorial": tutorial,
        "others": [other for other in TUTORIALS.values() if other is not tutorial],
    }
    return render(request, "learn/tutorial/tutorial.html", context)


@metered
@require_safe
def coach(request: Request, kind: str) -> HttpResponse:
    tutorial = _tutorial_or_404(kind)
    if not request.htmx:
        return redirect(tutorial)
    views = valid(ViewsForm(tutorial, request.GET)).cleaned_data
    return render(request, "learn/tutorial/_turn.html", {"turn": Coach(tutorial).turn(**views)})


@takes_moves
def moves(kind: str) -> Subject:
    return _tutorial_or_404(kind).subject


@require_safe
def easy_puzzle(request: Request, kind: str) -> HttpResponse:
    """An unsolved easy puzzle of the game's smallest series."""
    for series in Series.objects.filter(kind=kind).in_order():
        return redirect(
            reverse("next-unsolved", args=[series.slug], query={"grade": Grade.EASY.slug})
        )
    return redirect("learn")


def _tutorial_or_404(kind: str) -> Tutorial:
    if kind not in TUTORIALS:
        raise Problem(f"{GAMES[kind]} has no guided puzzle.", 404)
    return TUTORIALS[kind]
