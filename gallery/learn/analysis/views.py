from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from gallery.learn.analysis.findings import Findings
from gallery.learn.analysis.forms import PositionForm, link_to, unlinked
from gallery.players.identity import throttle_player
from gallery.site.metering import metered
from gallery.site.request import Request
from gallery.site.solver_pool import in_pool
from solver.minesweeper.game import MINESWEEPER

EXAMPLE = "8x6x9.001HHHHH.002HHHHH.001HHHHH.11212HHH.HHH12HHH.HHHHHHHH"


@metered
@require_http_methods(["GET", "HEAD", "POST"])
def analyse(request: Request) -> HttpResponse:
    """The page that gives a position's odds and safe moves.

    A POST carries positions of any size. One that fits in a link is sent on to it.
    """
    given = request.POST if request.method == "POST" else request.GET
    form = PositionForm({"position": unlinked(given.get("position", EXAMPLE))})
    context = {"form": form, "game": MINESWEEPER, "is_example": "position" not in given}
    if form.is_valid():
        position = form.cleaned_data["position"]
        if request.method == "POST" and not request.htmx and (link := link_to(position)):
            return redirect(link)
        throttle_player(request, "solver")
        context["findings"] = in_pool(Findings, position)
    if request.htmx:
        return render(request, "learn/analysis/_findings.html", context)
    return render(
        request, "learn/analysis/analyse.html", context, status=400 if form.errors else 200
    )
