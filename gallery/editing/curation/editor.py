"""The editor, and the page on which a player finds a picture's puzzle."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from gallery.catalogue.walls.browse import shelf_or_404
from gallery.editing.curation.editor_verdict import Judgement, glance, judge
from gallery.players.identity import throttle_player
from gallery.site.errors import valid
from gallery.site.metering import metered
from gallery.site.request import Request
from puzzles.converting import DARKNESSES
from puzzles.drawings import Drawing
from puzzles.formats import MAX_FILE_BYTES, Credit
from puzzles.formats.text_grid import GRID_GAMES
from puzzles.models import game_choices
from solver.core.grid import Size
from solver.core.limits import MAX_SIDE, Refusal
from solver.core.palette import STANDARD, paints_of
from solver.games import GAMES

DRAWN_SERIES = "nonogram/5x5"
USUAL_SIDE = 10
# What the editor's controls offer.
CHOICES = {
    "games": GAMES,
    "most_side": MAX_SIDE,
    "most_bytes": MAX_FILE_BYTES,
    "most_darkness": max(DARKNESSES),
    "grid_games": [GAMES[slug] for slug in GRID_GAMES],
    "standard_paints": paints_of(STANDARD),
}


def grid_choices() -> list[tuple[str, str]]:
    return [(slug, GAMES[slug].name) for slug in GRID_GAMES]


class SizeForm(forms.Form):
    game = forms.TypedChoiceField(choices=game_choices, coerce=GAMES.__getitem__)
    width = forms.IntegerField(min_value=1, max_value=MAX_SIDE, initial=USUAL_SIDE)
    height = forms.IntegerField(min_value=1, max_value=MAX_SIDE, initial=USUAL_SIDE)

    @property
    def size(self) -> Size:
        return Size(self.cleaned_data["width"], self.cleaned_data["height"])


class CreditForm(forms.Form):
    title = forms.CharField(max_length=200, required=False)
    author = forms.CharField(max_length=200, required=False)
    copyright = forms.CharField(max_length=200, required=False)
    licence = forms.CharField(max_length=200, required=False)

    @property
    def credit(self) -> Credit:
        return Credit(**Credit(**self.cleaned_data).fields())


class ColoursField(forms.CharField):
    """Colours in hex digits, with commas between them. In an address they need no `#`."""

    def to_python(self, value: Any) -> Any:
        text = super().to_python(value) or ""
        return [f"#{each.strip().removeprefix('#')}" for each in text.split(",") if text]


class DrawingForm(SizeForm):
    canvas = forms.CharField(required=False)
    colours = ColoursField(required=False)

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        blank = Drawing.blank(given["game"], self.size)
        field, canvas = "colours", given["canvas"] or blank.canvas
        try:
            editor = blank.game.editor.using(given["colours"] or blank.colours)
            field = "canvas"
            editor.check(self.size, canvas)
        except Refusal as refusal:
            raise forms.ValidationError({field: f"{refusal}."}) from refusal
        self.drawing = blank._replace(canvas=canvas, colours=editor.colours)


def drawing_in(data: Mapping[str, Any]) -> Drawing:
    """The drawing that a request describes. What it leaves out is the usual, or blank."""
    usual = {"game": next(iter(GAMES)), "width": USUAL_SIDE, "height": USUAL_SIDE}
    return valid(DrawingForm(usual | dict(data.items()))).drawing


def canvas_context(drawing: Drawing) -> dict[str, Any]:
    """What curation/_canvas.html needs."""
    editor = drawing.editor
    return drawing._asdict() | {"editor": editor, "paints": paints_of(editor.colours)}


def context_of(
    request: Request, drawing: Drawing, judging: Callable[[Drawing], Judgement] = glance
) -> dict[str, Any]:
    """What curation/_editor.html needs. A blank canvas is not judged."""
    judgement = None
    if drawing.marked:
        throttle_player(request, "solver")
        judgement = judging(drawing)
    return CHOICES | canvas_context(drawing) | {"judgement": judgement}


@metered
@require_safe
def draw(request: Request) -> HttpResponse:
    series = shelf_or_404(DRAWN_SERIES).series
    fixed = {"game": series.kind, **series.form.size._asdict()}
    context = context_of(request, drawing_in(request.GET.dict() | fixed), judge)
    if request.htmx:
        return render(request, "editing/curation/_found.html", context)
    entry = context["judgement"] and context["judgement"].entry
    if entry and not entry.hidden:
        return redirect(entry)
    return render(request, "editing/curation/draw.html", context | {"series": series})
