"""The puzzles that curators have featured."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.catalogue.walls.browse import Card, cards_for
from gallery.players.identity import player_of
from gallery.players.models import Player
from gallery.site.request import Request
from puzzles.index.files import IndexMissing
from puzzles.models import Curation

MOST_ON_HOME = 12
PAGE_LENGTH = 48


def all_featured() -> QuerySet[Curation]:
    shown = Curation.objects.filter(featured=True, hidden=False)
    return shown.select_related("series").order_by("-pk")


def featured_on_home(player: Player | None) -> tuple[list[Card], int]:
    """Those that the home page shows now, and how many there are. Too many take turns."""
    drawn = sorted(all_featured().order_by("?")[:MOST_ON_HOME], key=lambda row: -row.pk)
    total = all_featured().count() if len(drawn) == MOST_ON_HOME else len(drawn)
    try:
        return cards_for(drawn, player), total
    except IndexMissing:
        return [], total


@require_safe
def featured(request: Request) -> HttpResponse:
    page = Paginator(all_featured(), PAGE_LENGTH).get_page(request.GET.get("page"))
    context = {"page": page, "cards": cards_for(page, player_of(request))}
    return render(request, "catalogue/walls/featured.html", context)
