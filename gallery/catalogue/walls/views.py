from dataclasses import replace
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from gallery.catalogue.walls.browse import Browse, Trail, cards_of, entry_or_404, shelf_or_404
from gallery.catalogue.walls.facets import Facets
from gallery.catalogue.walls.paging import Stretch
from gallery.learn.ratings.level import at_level
from gallery.learn.tutorial.newcomers import GENTLE, is_new_to
from gallery.learn.tutorial.tutorials import TUTORIALS
from gallery.play.attempts import Subject
from gallery.play.presence import scatter
from gallery.play.views import first_moves, play_context
from gallery.players.identity import player_of
from gallery.progress.standing import numbers_solved
from gallery.site.errors import Problem
from gallery.site.metering import metered_move
from gallery.site.request import Request
from puzzles.catalogue import Entry
from puzzles.index.filters import Filters
from puzzles.index.order import Order
from puzzles.index.populations import Listed, Without

BY_LEVEL = "level"
NONE_LEFT = "No other puzzle is left to solve with these filters."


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
    level_url = reverse("at-my-level", args=[slug]) + browse.query
    return puzzle_page(request, entry, browse.trail(entry), with_query(level_url, after=number))


def puzzle_page(request: Request, entry: Entry, trail: Trail, level_url: str = "") -> HttpResponse:
    """Whoever came by "At my level" is led on by it, and others by "Next unsolved"."""
    by_level = bool(level_url) and request.GET.get("via") == BY_LEVEL
    if by_level:
        trail = replace(trail, url=with_query(trail.url, via=BY_LEVEL))
    context = {"trail": trail, "entry": entry, "level_url": level_url, "by_level": by_level}
    context |= play_context(request, Subject.of(entry)) | {"title": _title_for(request, entry)}
    if entry.profile.grade not in GENTLE and is_new_to(entry.game, player_of(request)):
        context |= {"too_hard": True, "tutorial": TUTORIALS.get(entry.game.slug)}
    template = "catalogue/walls/_puzzle.html" if request.htmx else "catalogue/walls/puzzle.html"
    return render(request, template, context)


def _title_for(request: Request, entry: Entry) -> str:
    player = player_of(request) if entry.revealed_title != entry.title else None
    is_solved = player and numbers_solved(player.pk, entry.series.pk, [entry.number])
    return entry.revealed_title if is_solved else entry.title


@metered_move
@require_POST
def puzzle_moves(request: Request, slug: str, number: int) -> HttpResponse:
    return first_moves(request, Subject.of(entry_or_404(shelf_or_404(slug), number)))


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
    after = browse.form.cleaned_data["after"]
    if browse.status == "nobody":
        in_order = browse.form.order is not Order.NUMBER
        number = scatter(browse.series, browse.selection, after, in_order)
    else:
        number = browse.select("unsolved").after(after)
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
    if number := browse.shelf.select(filters, among).any():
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


def _onward(request: Request, browse: Browse, number: int | None, excuse: str = "") -> HttpResponse:
    if number is not None:
        return redirect(reverse("puzzle", args=[browse.series.slug, number]) + browse.query)
    messages.info(request, excuse)
    url = browse.series.get_absolute_url() + browse.query
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
