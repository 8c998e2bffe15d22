"""The editor, and the page on which a player finds a picture's puzzle."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from gallery.browsing.browse import shelf_or_404
from gallery.curation.editor_verdict import judge
from gallery.players.identity import throttle_player
from gallery.web.errors import valid
from gallery.web.metering import metered
from gallery.web.request import Request
from solver.editor import Canvas
from solver.game import Game
from solver.grid import Size
from solver.limits import Refusal

DRAWN_SERIES = "nonogram/5x5"


class CanvasForm(forms.Form):
    canvas = forms.CharField(required=False)

    def __init__(self, game: Game[Any], size: Size, data: Any) -> None:
        super().__init__(data)
        self.game, self.size = game, size

    def clean_canvas(self) -> Canvas:
        canvas: Canvas = self.cleaned_data["canvas"] or self.game.editor.blank.mark * self.size.area
        try:
            self.game.editor.check(self.size, canvas)
        except Refusal as refusal:
            raise forms.ValidationError(f"{refusal}.") from refusal
        return canvas


def editor_context(request: Request, game: Game[Any], size: Size, data: Any) -> dict[str, Any]:
    """What curation/_editor.html needs. A blank canvas is not judged."""
    canvas = valid(CanvasForm(game, size, data)).cleaned_data["canvas"]
    judgement = None
    if canvas.strip(game.editor.blank.mark):
        throttle_player(request, "solver")
        judgement = judge(game, size, canvas)
    return {"game": game, "size": size, "canvas": canvas, "judgement": judgement}


@metered
@require_safe
def draw(request: Request) -> HttpResponse:
    series = shelf_or_404(DRAWN_SERIES).series
    context = editor_context(request, series.game, series.form.size, request.GET)
    if request.htmx:
        return render(request, "curation/_found.html", context)
    entry = context["judgement"] and context["judgement"].entry
    if entry and not entry.hidden:
        return redirect(entry)
    return render(request, "curation/draw.html", context | {"series": series})
