"""The puzzles that curators have featured."""

import random

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.browsing.browse import cards_for
from gallery.players.identity import player_of
from gallery.web.request import Request
from puzzles.models import Curation

MOST_ON_HOME = 12
PAGE_LENGTH = 48


def all_featured() -> QuerySet[Curation]:
    shown = Curation.objects.filter(featured=True, hidden=False)
    return shown.select_related("series").order_by("-pk")


def featured_on_home() -> tuple[list[Curation], int]:
    """Those that the home page shows now, and how many there are. Too many take turns."""
    ids = list(all_featured().values_list("pk", flat=True))
    drawn = random.sample(ids, min(len(ids), MOST_ON_HOME))
    return list(all_featured().filter(pk__in=drawn)), len(ids)


@require_safe
def featured(request: Request) -> HttpResponse:
    page = Paginator(all_featured(), PAGE_LENGTH).get_page(request.GET.get("page"))
    context = {"page": page, "cards": cards_for(page, player_of(request))}
    return render(request, "browsing/featured.html", context)
