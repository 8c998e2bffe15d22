from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import conditional_page, require_safe

from gallery.catalogue.dataset.opengraph import preview_response
from gallery.catalogue.walls.browse import shelf_or_404
from gallery.community.crowd.forms import MapForm
from gallery.community.crowd.mosaics import Mosaic
from gallery.community.crowd.series_map import SeriesMap
from gallery.players.identity import player_of
from gallery.players.models import Player
from gallery.progress.sections import current_section, first_of, numbers_in
from gallery.progress.standing import Standing
from gallery.site.errors import Problem, valid
from gallery.site.request import Request


@require_safe
def series_map(request: Request, slug: str) -> HttpResponse:
    standing = Standing(shelf_or_404(slug), player_of(request))
    asked, current = valid(MapForm(request.GET)).cleaned_data, current_section(standing)
    context = {
        "series": standing.shelf.series,
        "standing": standing,
        "map": SeriesMap(standing, asked["section"], asked["zoom"]),
        "current": current,
        "start": first_of(current),
    }
    return render(request, "community/crowd/map.html", context)


@require_safe
def section(request: Request, slug: str, section: int) -> HttpResponse:
    mosaic = _mosaic_or_404(slug, section, player_of(request))
    shelf = mosaic.standing.shelf
    context = {"series": shelf.series, "section": section, "mosaic": mosaic}
    context["title"] = f"Section {section:,}, {shelf.series}"
    for name, other in (("previous", section - 1), ("following", section + 1)):
        context[name] = other if numbers_in(shelf, other) else None
    return render(request, "community/crowd/section.html", context)


@require_safe
@conditional_page
def section_preview(request: Request, slug: str, section: int) -> HttpResponse:
    """As a stranger sees it, since any cache may keep it."""
    return preview_response(_mosaic_or_404(slug, section, None).preview())


def _mosaic_or_404(slug: str, section: int, player: Player | None) -> Mosaic:
    mosaic = Mosaic(Standing(shelf_or_404(slug), player), section)
    if not mosaic.numbers:
        raise Problem(f"{mosaic.standing.shelf.series} has no section {section:,}.", 404)
    return mosaic
