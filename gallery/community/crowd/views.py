from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from gallery.catalogue.walls.browse import shelf_or_404
from gallery.community.crowd.activity import solved_among
from gallery.community.crowd.forms import WatchForm
from gallery.community.crowd.templatetags.crowd import crowd
from gallery.progress.standing import Standing
from gallery.site.errors import valid
from gallery.site.request import Request


@require_safe
def poll(request: Request, slug: str | None = None) -> HttpResponse:
    """The crowd's latest progress, for a page that polls.

    It is the same for everyone, so it does not even read the session.
    """
    standing = Standing(shelf_or_404(slug), None) if slug else None
    if not request.htmx:
        return redirect(standing.shelf.series if standing else "home")
    cards = valid(WatchForm(request.GET)).cleaned_data["cards"]
    context = crowd(standing) | {"newly_solved": solved_among(cards)}
    return render(request, "community/crowd/_crowd.html", context)
