from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.learn.patterns.boards import occurrences_of, shares_of_boards, uses_of
from gallery.learn.patterns.book import Book, Ranking, open_book
from gallery.learn.patterns.contents import taught_in
from gallery.learn.patterns.counting import all_series
from gallery.learn.patterns.lessons import LESSONS, reason_for
from gallery.site.errors import Problem
from gallery.site.request import Request
from solver.minesweeper.game import MINESWEEPER
from solver.minesweeper.patterns.named import BY_SLUG, PATTERNS

SHAPES_A_PAGE = 36


@require_safe
def contents(request: Request) -> HttpResponse:
    book = open_book(all_series())
    ranking = _chosen_ranking(request, book)
    shares = shares_of_boards(ranking.series) if ranking else {}
    context = {
        "book": book,
        "ranking": ranking,
        "steps": [(tag, taught_in(MINESWEEPER, tag, shares)) for tag in MINESWEEPER.techniques],
    }
    return render(request, "learn/patterns/contents.html", context)


@require_safe
def shapes(request: Request) -> HttpResponse:
    series = all_series()
    book = open_book(series)
    ranking = _chosen_ranking(request, book)
    ranked = list(ranking.frequencies.values()) if ranking else []
    context = {
        "book": book,
        "ranking": ranking,
        "page": Paginator(ranked, SHAPES_A_PAGE).get_page(request.GET.get("page")),
        "catalogued": sum(each.count for each in series),
    }
    return render(request, "learn/patterns/shapes.html", context)


@require_safe
def pattern(request: Request, slug: str) -> HttpResponse:
    if slug not in BY_SLUG:
        raise Problem("The pattern book has no pattern of that name.", 404)
    found, series = BY_SLUG[slug], all_series()
    book, place = open_book(series), PATTERNS.index(found)
    ranking = _chosen_ranking(request, book)
    context = {
        "book": book,
        "ranking": ranking,
        "pattern": found,
        "lesson": LESSONS[slug],
        "step": next(tag for tag in MINESWEEPER.techniques if tag.slug == LESSONS[slug].step),
        "uses": uses_of(found, book, series),
        "shapes": ranking.showing(found) if ranking else [],
        "previous": PATTERNS[place - 1] if place else None,
        "following": next(iter(PATTERNS[place + 1 :]), None),
    }
    return render(request, "learn/patterns/pattern.html", context)


@require_safe
def shape(request: Request, slug: str) -> HttpResponse:
    book = open_book(all_series())
    if not (figure := book.figures.get(slug)):
        raise Problem("No proof in the catalogue uses a shape that is drawn like that.", 404)
    context = {
        "figure": figure,
        "reason": reason_for(figure.drawing),
        "occurrences": occurrences_of(figure, book),
    }
    return render(request, "learn/patterns/shape.html", context)


def _chosen_ranking(request: Request, book: Book) -> Ranking | None:
    if not (size := request.GET.get("size")):
        return book.usual
    if size not in book.rankings:
        known = ", ".join(book.rankings) or "none yet"
        raise Problem(f"The pattern book has not counted that size. It has: {known}.", 404)
    return book.rankings[size]
