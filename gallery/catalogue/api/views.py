from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from gallery.catalogue.api.forms import PAGE_SIZE, PageForm
from gallery.catalogue.api.openapi import ERRORS, document, error
from gallery.catalogue.dataset.spoilers import reveal
from gallery.catalogue.walls.browse import Browse, Card, card_or_404
from gallery.catalogue.walls.forms import PLACES
from gallery.catalogue.walls.paging import Stretch
from gallery.site.errors import Problem, valid
from gallery.site.metering import metered
from gallery.site.request import Request
from puzzles.catalogue import Shelf
from puzzles.export.fields import entry_fields
from puzzles.models import Series
from solver.core.certification import Record
from solver.core.limits import WEB_BUDGET

METHODS = ("GET", "HEAD")


def endpoint(view: Callable[..., Record]) -> Callable[..., HttpResponse]:
    """Make a view an API endpoint: read-only, JSON even in refusing, and open to other sites."""

    @metered
    def as_json(request: Request, **parts: Any) -> HttpResponse:
        return JsonResponse(view(request, **parts))

    @csrf_exempt
    @wraps(view)
    def answer(request: Request, **parts: Any) -> HttpResponse:
        response: HttpResponse
        try:
            if request.method not in METHODS:
                raise Problem("The API is read-only: use GET.", 405)
            response = as_json(request, **parts)
        except Problem as problem:
            response = problem.response(request)
        response["Allow"] = ", ".join(METHODS)
        response["Access-Control-Allow-Origin"] = "*"
        return response

    return answer


@endpoint
def root(request: Request) -> Record:
    results = [_series_fields(request, series) for series in Series.objects.in_order()]
    return {
        "licence": settings.DATA_LICENCE,
        "count": len(results),
        "results": results,
        "openapi": request.build_absolute_uri(reverse("api-openapi")),
        "docs": request.build_absolute_uri(reverse("api-docs")),
    }


@endpoint
def openapi(request: Request) -> Record:
    return document(_origin(request))


@require_safe
def docs(request: Request) -> HttpResponse:
    errors = {"errors": {status: error(status) for status in ERRORS}}
    return render(request, "catalogue/api/docs.html", document(_origin(request)) | errors)


@endpoint
def puzzles(request: Request, slug: str) -> Record:
    # Ignoring it, like any unknown key, would pass training puzzles off as the test split.
    if "split" in request.GET:
        raise Problem("split: The API has no such filter. Use the downloads, or export_puzzles.")
    page_size = valid(PageForm(request.GET)).cleaned_data["page_size"] or PAGE_SIZE
    stretch = Stretch.of(Browse(request, slug), page_size)
    revealed = zip(stretch.cards, reveal(request, stretch.cards), strict=True)
    return {
        "count": stretch.total,
        "next": _link(request, "after", stretch.later),
        "previous": _link(request, "before", stretch.earlier),
        "results": [_puzzle_fields(request, card, spoiled) for card, spoiled in revealed],
    }


@endpoint
def puzzle(request: Request, slug: str, number: int) -> Record:
    card = card_or_404(request, slug, number)
    [spoiled] = reveal(request, [card])
    if not spoiled:
        return _puzzle_fields(request, card, spoiled)
    certification = card.entry.game.engine.certify(card.entry.puzzle, WEB_BUDGET)
    certificate = certification.certificate if certification.profile else None
    return _puzzle_fields(request, card, spoiled) | {"certificate": certificate}


def _origin(request: Request) -> str:
    return f"{request.scheme}://{request.get_host()}"


def _series_fields(request: Request, series: Series) -> Record:
    width, height = (None, None) if series.is_pictures else series.form.size
    return {
        "series": series.slug,
        "name": str(series),
        "kind": series.kind,
        "width": width,
        "height": height,
        "census": series.is_census,
        "count": len(Shelf(series).select()),
        "url": request.build_absolute_uri(reverse("api-puzzles", args=[series.slug])),
        "page": request.build_absolute_uri(series.get_absolute_url()),
    }


def _puzzle_fields(request: Request, card: Card, spoiled: bool) -> Record:
    entry, game = card.entry, card.entry.game
    board = game.unspoiled(entry.puzzle) | (game.exporting.spoiled(entry.puzzle) if spoiled else {})
    path = reverse("api-puzzle", args=[entry.series.slug, entry.number])
    return entry_fields(entry, board, revealed=spoiled) | {
        "solved": card.solved,
        "solved_by_anyone": card.solved_by_anyone,
        "url": request.build_absolute_uri(path),
        "page": request.build_absolute_uri(entry.get_absolute_url()),
    }


def _link(request: Request, side: str, number: int | None) -> str | None:
    """The same query from another puzzle. Unlike a page number, solving does not shift it."""
    if number is None:
        return None
    query = request.GET.copy()
    for name in PLACES:
        query.pop(name, None)
    query[side] = str(number)
    return request.build_absolute_uri(f"?{query.urlencode()}")
