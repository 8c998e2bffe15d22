"""What the editor asks of the server. Each view answers with a canvas, and stores nothing."""

from io import BytesIO

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from gallery.editing.curation.editor import drawing_in
from gallery.players.identity import throttle_player
from gallery.site.errors import Problem, valid
from gallery.site.metering import metered
from gallery.site.request import Request
from gallery.site.solver_pool import in_pool
from puzzles.converting import DARKNESSES, Options
from puzzles.drawings import Drawing, Opened, open_drawing
from puzzles.models import game_choices
from solver.core.editor import changes
from solver.core.grid import Size, cell_name
from solver.core.limits import MAX_SIDE, WEB_BUDGET, OutOfBudget, Refusal

MOST_NAMED = 8


class ResizeForm(forms.Form):
    new_width = forms.IntegerField(min_value=1, max_value=MAX_SIDE, required=False)
    new_height = forms.IntegerField(min_value=1, max_value=MAX_SIDE, required=False)


class OpenForm(forms.Form):
    file = forms.FileField(allow_empty_file=True)
    read_as = forms.ChoiceField(choices=game_choices, required=False)
    side = forms.IntegerField(min_value=1, max_value=MAX_SIDE, required=False)
    darkness = forms.IntegerField(
        min_value=min(DARKNESSES), max_value=max(DARKNESSES), required=False
    )
    invert = forms.BooleanField(required=False)


@require_POST
def canvas(request: Request) -> HttpResponse:
    """The canvas of a drawing, at another size if one is asked for."""
    game, size, marks, *_ = drawing_in(request.POST)
    asked = valid(ResizeForm(request.POST)).cleaned_data
    new = Size(asked["new_width"] or size.width, asked["new_height"] or size.height)
    resized, blank = game.editor.resized(size, marks, new), game.editor.blank.mark
    lost = len(marks.replace(blank, "")) - len(resized.replace(blank, ""))
    note = f"That cut off {_cells(lost)} of the drawing. Undo goes back." if lost else ""
    return _answer(request, Drawing(game, new, resized), note)


@metered
@require_POST
def mend(request: Request) -> HttpResponse:
    game, size, marks, *_ = drawing_in(request.POST)
    if game.editor.mend is None:
        raise Problem(f"A {game.name} cannot be mended here.", 404)
    throttle_player(request, "solver")
    try:
        fair = in_pool(game.editor.mend, size, marks, WEB_BUDGET)
    except OutOfBudget:
        note = "No way to mend it was found within the work limit. Change it, or try another size."
        return _answer(request, Drawing(game, size, marks), note)
    drawing = Drawing(game, size, fair, changes(marks, fair))
    return _answer(request, drawing, _changes_in(drawing))


@metered
@require_POST
def open_file(request: Request) -> HttpResponse:
    asked = valid(OpenForm(request.POST, request.FILES)).cleaned_data
    throttle_player(request, "solver")
    file, game = asked["file"], asked["read_as"] or None
    options = Options(asked["side"], asked["darkness"] or 0, asked["invert"])
    try:
        opened = in_pool(open_drawing, BytesIO(file.read()), file.name, game, options, WEB_BUDGET)
    except Refusal as refusal:
        raise Problem(f"{refusal}.") from refusal
    return _answer(request, opened.drawing, _how_read(opened), opened)


def _answer(
    request: Request, drawing: Drawing, note: str, opened: Opened | None = None
) -> HttpResponse:
    context = drawing._asdict() | {"note": note, "opened": opened}
    return render(request, "editing/curation/_canvas.html", context)


def _how_read(opened: Opened) -> str:
    drawing = opened.drawing
    if opened.is_image:
        return _changes_in(drawing)
    note = f"Opened as a {drawing.size.width}×{drawing.size.height} {drawing.game.name}."
    if opened.game_assumed:
        note += " That was assumed, as such a grid could be either game: you can choose the other."
    return note + (
        " The file holds more puzzles, and this is its first." if opened.has_more else ""
    )


def _changes_in(drawing: Drawing) -> str:
    count = len(drawing.changed)
    if not count:
        return "It needs no guess as it is, so no cell was changed."
    names = ", ".join(cell_name(*divmod(index, drawing.size.width)) for index in drawing.changed)
    where = f": {names}" if count <= MOST_NAMED else ""
    return f"Changed {_cells(count)} so that it needs no guess{where}. A ring marks each change."


def _cells(count: int) -> str:
    return f"{count:,} cell{pluralize(count)}"
