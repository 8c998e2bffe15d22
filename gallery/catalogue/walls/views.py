from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from gallery.catalogue.walls import picking
from gallery.catalogue.walls.browse import Browse, Trail, cards_of, entry_or_404, shelf_or_404
from gallery.catalogue.walls.facets import Facets
from gallery.catalogue.walls.forms import PLACES
from gallery.catalogue.walls.living import MINE, is_finished, view_of
from gallery.catalogue.walls.paging import Stretch, opening
from gallery.catalogue.walls.ways import with_query
from gallery.learn.tutorial.newcomers import GENTLE, is_new_to
from gallery.learn.tutorial.tutorials import TUTORIALS
from gallery.play.attempts import Subject
from gallery.play.forms import RunForm
from gallery.play.views import play_context, takes_moves
from gallery.players.identity import player_of
from gallery.progress.sections import section_of
from gallery.progress.standing import numbers_solved
from gallery.site.errors import Problem, valid
from gallery.site.request import Request
from puzzles.catalogue import Entry

BY_LEVEL = "level"
NONE_LEFT = "No other puzzle is left to solve with these filters."
RUN_CELLS = 20_000
"""A run of large boards ends early, and the page asks for the rest."""


class PickForm(forms.Form):
    pick = forms.ChoiceField(choices=[(name, name) for name in picking.PICKS], required=False)


@require_safe
def wall(request: Request, slug: str) -> HttpResponse:
    """htmx asks for more cards at some place, for the counts alone, or else for other filters."""
    browse = Browse(request, slug)
    context: dict[str, Any] = {"browse": browse, "series": browse.series}
    if request.htmx.target == "counts":
        return render(request, "catalogue/walls/_counts.html", context | {"facets": Facets(browse)})
    pick = valid(PickForm(request.GET)).cleaned_data["pick"]
    at = picking.PICKS[pick](browse) if pick else None
    has_place = pick or any(browse.form.cleaned_data[name] for name in PLACES)
    if request.htmx and has_place:
        if pick and not at:
            return HttpResponse(status=204)
        context["stretch"] = Stretch.of(browse, at=at)
        return render(request, "catalogue/walls/_stretch.html", context)
    # Together, a finished wall has nothing left to play.
    finished = is_finished(browse.standing)
    view = MINE if finished else view_of(request)
    stretch = Stretch.of(browse, at=at if has_place else opening(browse, view))
    context |= {
        "stretch": stretch,
        "section": section_of(stretch.cards[0].entry.number if stretch.cards else 1),
        "facets": Facets(browse),
        "finished": finished,
        "view": view,
        "next": browse.next.remembered(request),
    }
    template = "catalogue/walls/_filtered.html" if request.htmx else "catalogue/walls/wall.html"
    return render(request, template, context)


@require_safe
def puzzle(request: Request, slug: str, number: int) -> HttpResponse:
    browse = Browse(request, slug)
    entry = entry_or_404(browse.shelf, number)
    return puzzle_page(request, entry, browse.trail(entry))


def puzzle_page(request: Request, entry: Entry, trail: Trail) -> HttpResponse:
    trail = replace(trail, next=trail.next.remembered(request))
    way = BY_LEVEL if request.GET.get("via") == BY_LEVEL else None
    context = _board(request, entry, trail, way) | {"title": _title_for(request, entry)}
    if entry.profile.grade not in GENTLE and is_new_to(entry.game, player_of(request)):
        context |= {"too_hard": True, "tutorial": TUTORIALS.get(entry.game.slug)}
    template = "catalogue/walls/_puzzle.html" if request.htmx else "catalogue/walls/puzzle.html"
    return render(request, template, context)


def run_length(request: Request) -> int:
    """How many puzzles a page asks for ahead of their play. A plain link asks for none."""
    return valid(RunForm(request.GET)).cleaned_data["ahead"] or 0


def run_page(
    request: Request, puzzles: Iterable[tuple[Entry, Trail]], way: str | None = None
) -> HttpResponse:
    """Unsolved puzzles, each as its own page shows it, in the order of their play."""
    boards, cells = [], 0
    for entry, trail in puzzles:
        context = _board(request, entry, trail, way) | {"title": entry.title}
        boards.append(render_to_string("catalogue/walls/_puzzle.html", context, request))
        if (cells := cells + entry.puzzle.size.area) >= RUN_CELLS:
            break
    return HttpResponse(boards)


def _board(request: Request, entry: Entry, trail: Trail, way: str | None) -> dict[str, Any]:
    """Whoever came by a way is led on by it. The address remembers that of a player's level."""
    url = with_query(trail.url, via=way) if way == BY_LEVEL else trail.url
    context = {"trail": replace(trail, url=url, next=trail.next.by(way)), "entry": entry}
    return context | play_context(request, Subject.of(entry))


def _title_for(request: Request, entry: Entry) -> str:
    player = player_of(request) if entry.revealed_title != entry.title else None
    is_solved = player and numbers_solved(player.pk, entry.series.pk, [entry.number])
    return entry.revealed_title if is_solved else entry.title


@takes_moves
def puzzle_moves(slug: str, number: int) -> Subject:
    return Subject.of(entry_or_404(shelf_or_404(slug), number))


@require_safe
def card(request: Request, slug: str, number: int) -> HttpResponse:
    browse = Browse(request, slug)
    entry = entry_or_404(browse.shelf, number)
    if not request.htmx:
        return redirect(entry)
    context = {"cards": cards_of(browse.standing, [number]), "browse": browse}
    return render(request, "catalogue/walls/_living.html", context)


@require_safe
def jump(request: Request, slug: str) -> HttpResponse:
    browse = Browse(request, slug)
    if not (number := browse.form.cleaned_data["at"]):
        raise Problem("Give the number of a puzzle.")
    return _onward(request, browse, number)


@require_safe
def any_puzzle(request: Request, slug: str) -> HttpResponse:
    browse = Browse(request, slug)
    if length := run_length(request):
        return _run(request, browse, picking.at_random(browse, length), "random")
    number = picking.gentle_start(browse) or picking.PICKS["random"](browse)
    return _onward(request, browse, number, "No puzzle passes these filters.")


@require_safe
def next_unsolved(request: Request, slug: str) -> HttpResponse:
    browse = Browse(request, slug)
    if length := run_length(request):
        return _run(request, browse, picking.in_order(browse, length))
    number = next(iter(picking.in_order(browse, 1)), None)
    if number and browse.shelf.profile(number).grade not in GENTLE:
        number = picking.gentle_start(browse) or number
    return _onward(request, browse, number, NONE_LEFT)


@require_safe
def at_my_level(request: Request, slug: str) -> HttpResponse:
    browse = Browse(request, slug)
    if length := run_length(request):
        return _run(request, browse, picking.at_my_level(browse, length), BY_LEVEL)
    if number := picking.PICKS[BY_LEVEL](browse):
        url = reverse("puzzle", args=[slug, number]) + browse.query
        return redirect(with_query(url, via=BY_LEVEL))
    return _onward(request, browse, None, NONE_LEFT)


def _run(
    request: Request, browse: Browse, numbers: list[int], way: str | None = None
) -> HttpResponse:
    leaving = browse.form.cleaned_data["after"]
    entries = browse.shelf.entries([one for one in dict.fromkeys(numbers) if one != leaving])
    return run_page(request, ((entry, browse.trail(entry)) for entry in entries), way)


def _onward(request: Request, browse: Browse, number: int | None, excuse: str = "") -> HttpResponse:
    if number is not None:
        return redirect(reverse("puzzle", args=[browse.series.slug, number]) + browse.query)
    messages.info(request, excuse)
    url = browse.series.get_absolute_url() + browse.query
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
