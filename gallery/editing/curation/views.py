"""A collection's wall, and its puzzles played one after another."""

from collections.abc import Iterable

from django import forms
from django.contrib import messages
from django.core.paginator import EmptyPage, Paginator
from django.db.models import F
from django.db.models.lookups import LessThan
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from gallery.catalogue.walls.browse import Trail, cards_for, entry_or_404, shelf_or_404
from gallery.catalogue.walls.views import BY_LEVEL, puzzle_page, run_length, run_page
from gallery.catalogue.walls.ways import Next, with_query
from gallery.catalogue.worksheets.booklet import MOST_PUZZLES
from gallery.catalogue.worksheets.views import Source, booklet_page
from gallery.editing.curation.collection_progress import CollectionProgress, nearest_to_level
from gallery.editing.curation.models import Collection, Member
from gallery.players.identity import player_of
from gallery.site.errors import Problem, valid
from gallery.site.metering import metered
from gallery.site.request import Request
from puzzles.models import Series

PAGE_LENGTH = 60


class PlaceForm(forms.Form):
    page = forms.IntegerField(min_value=1, max_value=10**9, required=False)
    after = forms.IntegerField(min_value=1, max_value=10**9, required=False)


@require_safe
def index(request: Request) -> HttpResponse:
    return render(request, "editing/curation/collections.html")


@require_safe
def wall(request: Request, name: str) -> HttpResponse:
    collection, player = collection_or_404(request, name), player_of(request)
    number = valid(PlaceForm(request.GET)).cleaned_data["page"] or 1
    members = collection.members.visible()
    pages = Paginator(members.prefetch_related("series"), PAGE_LENGTH)
    try:
        page = pages.page(number)
    except EmptyPage as error:
        raise Problem(f"This collection ends on page {pages.num_pages}.", 404) from error
    held = Series.objects.filter(pk__in=members.values("series"))
    # A wall brings the tools of the games on its first page.
    has_tools = pages.num_pages == 1 or len({series.kind for series in held}) == 1
    context = {
        "collection": collection,
        "page": page,
        "cards": cards_for(page, player),
        "is_living": has_tools and all(series.is_census for series in held),
        "next": _next(collection).remembered(request),
    }
    if request.htmx:
        return render(request, "editing/curation/_stretch.html", context)
    so_far = CollectionProgress(collection, pages.count, members.solved_by(player).count())
    return render(request, "editing/curation/collection.html", context | {"progress": so_far})


@require_safe
def progress(request: Request, name: str) -> HttpResponse:
    collection = collection_or_404(request, name)
    if not request.htmx:
        return redirect(collection)
    members = collection.members.visible()
    solved = members.solved_by(player_of(request)).count()
    so_far = CollectionProgress(collection, members.count(), solved)
    context = {"progress": so_far, "next": _next(collection).remembered(request)}
    return render(request, "editing/curation/_bar.html", context)


@require_safe
def puzzle(request: Request, name: str, slug: str, number: int) -> HttpResponse:
    collection = collection_or_404(request, name)
    entry = entry_or_404(shelf_or_404(slug), number)
    member = collection.members.filter(series=entry.series, number=number).first()
    if member is None:
        return redirect(entry)
    return puzzle_page(request, entry, _trail(collection, member))


@require_safe
def card(request: Request, name: str, slug: str, number: int) -> HttpResponse:
    collection = collection_or_404(request, name)
    entry = entry_or_404(shelf_or_404(slug), number)
    if not request.htmx:
        return redirect(entry)
    cards = cards_for([Member(series=entry.series, number=number)], player_of(request))
    context = {"cards": cards, "within": collection.get_absolute_url()}
    return render(request, "catalogue/walls/_cards.html", context)


@require_safe
def next_unsolved(request: Request, name: str) -> HttpResponse:
    collection = collection_or_404(request, name)
    after = valid(PlaceForm(request.GET)).cleaned_data["after"] or 0
    unsolved = collection.members.visible().unsolved_by(player_of(request))
    # Those after the place, and then round from the start.
    in_turn = unsolved.exclude(position=after).order_by(LessThan(F("position"), after), "position")
    if length := run_length(request):
        return _run(request, collection, in_turn.select_related("series")[:length])
    if member := in_turn.first():
        return redirect(_url_of(collection, member))
    return _nothing_left(request, collection, unsolved.exists())


@require_safe
def at_my_level(request: Request, name: str) -> HttpResponse:
    collection, player = collection_or_404(request, name), player_of(request)
    after = valid(PlaceForm(request.GET)).cleaned_data["after"] or 0
    unsolved = collection.members.visible().unsolved_by(player)
    length = run_length(request)
    nearest = nearest_to_level(player, unsolved.exclude(position=after), length or 1)
    if length:
        return _run(request, collection, nearest, BY_LEVEL)
    if nearest:
        return redirect(with_query(_url_of(collection, nearest[0]), via=BY_LEVEL))
    return _nothing_left(request, collection, unsolved.exists())


@metered
@require_safe
def booklet(request: Request, name: str) -> HttpResponse:
    collection = collection_or_404(request, name)
    members = collection.members.visible().prefetch_related("series")
    source = Source(
        str(collection),
        collection.get_absolute_url(),
        members.count(),
        lambda places: cards_for(members[places], player_of(request)),
        MOST_PUZZLES,
        QueryDict(),
    )
    return booklet_page(request, source)


def _next(collection: Collection, **place: int) -> Next:
    routes = {"order": "collection-next", BY_LEVEL: "collection-level"}
    urls = {way: reverse(route, args=[collection.slug]) for way, route in routes.items()}
    return Next({way: with_query(url, **place) for way, url in urls.items()})


def _trail(collection: Collection, member: Member) -> Trail:
    onward = _next(collection, after=member.position)
    return Trail(
        _url_of(collection, member), str(collection), collection.get_absolute_url(), onward
    )


def _run(
    request: Request, collection: Collection, members: Iterable[Member], way: str | None = None
) -> HttpResponse:
    members = list(members)
    cards = zip(cards_for(members, None), members, strict=True)
    return run_page(request, ((card.entry, _trail(collection, m)) for card, m in cards), way)


def _nothing_left(request: Request, collection: Collection, but_this: bool) -> HttpResponse:
    if but_this:
        messages.info(request, "That is the only puzzle left to solve here.")
    url = collection.get_absolute_url()
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def collection_or_404(request: Request, name: str) -> Collection:
    """The collection of this name. Curators may look at one that is not public yet."""
    found = Collection.objects.filter(slug=name).first()
    if found and (found.public or request.user.has_perm("curation.view_collection")):
        return found
    raise Problem("There is no such collection.", 404)


def _url_of(collection: Collection, member: Member) -> str:
    return reverse("collection-puzzle", args=[collection.slug, member.series.slug, member.number])
