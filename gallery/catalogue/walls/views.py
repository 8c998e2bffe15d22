from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from gallery.catalogue.walls.browse import Browse, Trail, cards_of, entry_or_404, shelf_or_404
from gallery.catalogue.walls.facets import Facets
from gallery.catalogue.walls.paging import Stretch
from gallery.learn.ratings.level import at_level
from gallery.learn.tutorial.newcomers import GENTLE, is_new_to
from gallery.learn.tutorial.tutorials import TUTORIALS
from gallery.play.attempts import Subject
from gallery.play.forms import RunForm
from gallery.play.presence import scatter
from gallery.play.views import play_context, takes_moves
from gallery.players.identity import player_of
from gallery.progress.standing import numbers_solved
from gallery.site.errors import Problem, valid
from gallery.site.request import Request
from puzzles.catalogue import Entry
from puzzles.index.filters import Filters
from puzzles.index.order import Order
from puzzles.index.populations import Listed, Without

BY_LEVEL = "level"
NONE_LEFT = "No other puzzle is left to solve with these filters."
RUN_CELLS = 20_000
"""A run of large boards ends early, and the page asks for the rest."""


@require_safe
def wall(request: Request, slug: str) -> HttpResponse:
    browse = Browse(request, slug)
    place = browse.form.cleaned_data
    context = {"browse": browse, "series": browse.series, "stretch": Stretch.of(browse)}
    if request.htmx and (place["after"] or place["before"]):
        ends = {"upwards": bool(place["before"]), "downwards": not place["before"]}
        return render(request, "catalogue/walls/_stretch.html", context | ends)
    template = "catalogue/walls/_filtered.html" if request.htmx else "catalogue/walls/wall.html"
    return render(request, template, context | {"facets": Facets(browse)})


@require_safe
def puzzle(request: Request, slug: str, number: int) -> HttpResponse:
    browse = Browse(request, slug)
    entry = entry_or_404(browse.shelf, number)
    return puzzle_page(request, entry, browse.trail(entry))


def puzzle_page(request: Request, entry: Entry, trail: Trail) -> HttpResponse:
    by_level = request.GET.get("via") == BY_LEVEL
    context = _board(request, entry, trail, by_level) | {"title": _title_for(request, entry)}
    if entry.profile.grade not in GENTLE and is_new_to(entry.game, player_of(request)):
        context |= {"too_hard": True, "tutorial": TUTORIALS.get(entry.game.slug)}
    template = "catalogue/walls/_puzzle.html" if request.htmx else "catalogue/walls/puzzle.html"
    return render(request, template, context)


def run_length(request: Request) -> int:
    """How many puzzles a page asks for ahead of their play. A plain link asks for none."""
    return valid(RunForm(request.GET)).cleaned_data["ahead"] or 0


def run_page(
    request: Request, puzzles: Iterable[tuple[Entry, Trail]], by_level: bool = False
) -> HttpResponse:
    """Unsolved puzzles, each as its own page shows it, in the order of their play."""
    boards, cells = [], 0
    for entry, trail in puzzles:
        context = _board(request, entry, trail, by_level) | {"title": entry.title}
        boards.append(render_to_string("catalogue/walls/_puzzle.html", context, request))
        if (cells := cells + entry.puzzle.size.area) >= RUN_CELLS:
            break
    return HttpResponse(boards)


def _board(request: Request, entry: Entry, trail: Trail, by_level: bool) -> dict[str, Any]:
    """Whoever came by "At my level" is led on by it, and others by "Next unsolved"."""
    if by_level := by_level and bool(trail.level_url):
        trail = replace(trail, url=with_query(trail.url, via=BY_LEVEL))
    context = {"trail": trail, "entry": entry, "by_level": by_level}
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
    context = {"cards": cards_of(browse.standing, [number]), "query": browse.query}
    return render(request, "catalogue/walls/_cards.html", context)


@require_safe
def jump(request: Request, slug: str) -> HttpResponse:
    browse = Browse(request, slug)
    if not (number := browse.form.cleaned_data["at"]):
        raise Problem("Give the number of a puzzle.")
    return _onward(request, browse, number)


@require_safe
def any_puzzle(request: Request, slug: str) -> HttpResponse:
    browse = Browse(request, slug)
    number = _gentle_start(request, browse) or browse.selection.any()
    return _onward(request, browse, number, "No puzzle passes these filters.")


@require_safe
def next_unsolved(request: Request, slug: str) -> HttpResponse:
    browse = Browse(request, slug)
    after, length = browse.form.cleaned_data["after"], run_length(request)
    selection = browse.selection if browse.status == "nobody" else browse.select("unsolved")
    if browse.status == "nobody":
        in_order = browse.form.order is not Order.NUMBER
        number = scatter(browse.series, selection, after, in_order)
    else:
        number = selection.after(after)
    if length:
        onward = selection[(place := selection.rank(number)) : place + length] if number else []
        # Like the link, a run goes round at the end.
        return _run(request, browse, onward + selection[: length - len(onward)])
    if number and browse.shelf.profile(number).grade not in GENTLE:
        number = _gentle_start(request, browse) or number
    return _onward(request, browse, number, NONE_LEFT)


@require_safe
def at_my_level(request: Request, slug: str) -> HttpResponse:
    """An unsolved puzzle that passes the filters, and that the player should win 3 times in 4."""
    browse = Browse(request, slug)
    among = browse.standing.among("nobody" if browse.status == "nobody" else "unsolved")
    if leaving := browse.form.cleaned_data["after"]:
        among = Without(among, Listed(browse.shelf.index, [leaving]))
    among = browse.shelf.narrowed(among, browse.form.filters)
    filters = at_level(player_of(request), browse.shelf, browse.form.filters, among)
    selection = browse.shelf.select(filters, among)
    if length := run_length(request):
        # Where few are at that level, others make up a run for playing offline.
        numbers = selection.some(length)
        numbers += browse.shelf.select(browse.form.filters, among)[: length - len(numbers)]
        return _run(request, browse, numbers, by_level=True)
    if number := selection.any():
        url = reverse("puzzle", args=[slug, number]) + browse.query
        return redirect(with_query(url, via=BY_LEVEL))
    return _onward(request, browse, None, NONE_LEFT)


def with_query(url: str, **more: object) -> str:
    return f"{url}{'&' if '?' in url else '?'}{urlencode(more)}"


def _gentle_start(request: Request, browse: Browse) -> int | None:
    """A puzzle for a newcomer who leaves the choice to the site, and has set no filter."""
    if browse.form.choices.keys() - {"status"} or browse.form.cleaned_data["after"]:
        return None
    if not is_new_to(browse.series.game, player_of(request)):
        return None
    return browse.shelf.select(Filters(grades=GENTLE), browse.standing.among(browse.status)).any()


def _run(
    request: Request, browse: Browse, numbers: list[int], by_level: bool = False
) -> HttpResponse:
    leaving = browse.form.cleaned_data["after"]
    entries = browse.shelf.entries([one for one in dict.fromkeys(numbers) if one != leaving])
    return run_page(request, ((entry, browse.trail(entry)) for entry in entries), by_level)


def _onward(request: Request, browse: Browse, number: int | None, excuse: str = "") -> HttpResponse:
    if number is not None:
        return redirect(reverse("puzzle", args=[browse.series.slug, number]) + browse.query)
    messages.info(request, excuse)
    url = browse.series.get_absolute_url() + browse.query
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
