from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.catalogue.dataset.spoilers import asks_for_spoilers, note_answers, reveal
from gallery.catalogue.walls.browse import Browse, Card, card_or_404, cards_of
from gallery.catalogue.worksheets.booklet import MOST_PUZZLES, Booklet, Page
from gallery.catalogue.worksheets.forms import BookletForm, PaperForm
from gallery.players.identity import throttle_player
from gallery.site.errors import Problem, valid
from gallery.site.metering import metered
from gallery.site.request import Request

USUAL_COUNT = 12


class Source(NamedTuple):
    """The puzzles from which booklets are cut."""

    title: str
    url: str
    total: int
    cards: Callable[[slice], list[Card]]
    usual_count: int
    filters: QueryDict


@metered
@require_safe
def puzzle_printout(request: Request, slug: str, number: int) -> HttpResponse:
    card, form = card_or_404(request, slug, number), valid(PaperForm(request.GET))
    booklet = Booklet([card], 1, form.chosen_paper)
    context = {"title": str(card.entry), "entry": card.entry, "pages": _pages(request, booklet)}
    return _render(request, "catalogue/worksheets/puzzle.html", booklet, form, context)


@metered
@require_safe
def wall_booklet(request: Request, slug: str) -> HttpResponse:
    browse = Browse(request, slug)
    source = Source(
        str(browse.series),
        browse.series.get_absolute_url() + browse.query,
        len(browse.selection),
        lambda places: cards_of(browse.standing, browse.selection[places]),
        USUAL_COUNT,
        browse.form.choices,
    )
    return booklet_page(request, source)


def booklet_page(request: Request, source: Source) -> HttpResponse:
    form = valid(BookletForm(request.GET))
    first, count = form.cleaned_data["first"] or 1, form.cleaned_data["count"]
    if first > source.total:
        end = f"These puzzles end at position {source.total:,}."
        raise Problem(end if source.total else "There is no puzzle here to print.", 404)
    cards = source.cards(slice(first - 1, first - 1 + (count or source.usual_count)))
    booklet = Booklet(cards, first, form.chosen_paper)
    # A wall's own link must not cost a dozen unaided solves, so its form says so, and asks.
    is_wanted = count or asks_for_spoilers(request) or not booklet.may_help
    context = {
        "title": source.title,
        "source": source,
        "first": first,
        "last": first + len(booklet.cards) - 1,
        "count": count or len(cards),
        "is_cut": len(booklet.cards) < len(cards),
        "most": MOST_PUZZLES,
        "pages": _pages(request, booklet) if is_wanted else [],
    }
    return _render(request, "catalogue/worksheets/booklet.html", booklet, form, context)


def _pages(request: Request, booklet: Booklet) -> list[Page]:
    throttle_player(request, "solver")
    if asks_for_spoilers(request):
        reveal(request, booklet.cards)
        return booklet.puzzle_pages() + booklet.answer_pages()
    note_answers(request, booklet.helped)
    return booklet.puzzle_pages()


def _render(
    request: Request, template: str, booklet: Booklet, form: PaperForm, context: dict[str, Any]
) -> HttpResponse:
    common = {"booklet": booklet, "form": form, "with_answers": asks_for_spoilers(request)}
    return render(request, template, common | context)
