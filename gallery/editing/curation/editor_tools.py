"""What the editor asks of the server: a canvas, or a file to keep. Nothing is stored."""

from io import BytesIO

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from gallery.editing.curation.editor import CreditForm, canvas_context, drawing_in, grid_choices
from gallery.editing.curation.editor_verdict import glance
from gallery.players.identity import throttle_player
from gallery.site.errors import Problem, valid
from gallery.site.metering import metered
from gallery.site.request import Request
from gallery.site.solver_pool import in_pool
from puzzles.converting import DARKNESSES, USUAL_COLOURS, Options
from puzzles.drawings import Drawing, Opened, open_drawing
from puzzles.models import game_choices
from solver.core.grid import Size, cell_name
from solver.core.limits import MAX_SIDE, WEB_BUDGET, OutOfBudget, Refusal
from solver.core.palette import MOST_COLOURS
from solver.games import GAMES

MOST_NAMED = 8
COLOUR = r"\A#[0-9a-f]{6}\Z"


class ChangeForm(forms.Form):
    """An `old_colour` with no `new_colour` is removed."""

    new_game = forms.ChoiceField(choices=game_choices, required=False)
    new_width = forms.IntegerField(min_value=1, max_value=MAX_SIDE, required=False)
    new_height = forms.IntegerField(min_value=1, max_value=MAX_SIDE, required=False)
    add_colour = forms.BooleanField(required=False)
    old_colour = forms.RegexField(COLOUR, required=False)
    new_colour = forms.RegexField(COLOUR, required=False)


class OpenForm(forms.Form):
    file = forms.FileField(allow_empty_file=True)
    read_as = forms.ChoiceField(choices=grid_choices, required=False)
    side = forms.IntegerField(min_value=1, max_value=MAX_SIDE, required=False)
    darkness = forms.IntegerField(
        min_value=min(DARKNESSES), max_value=max(DARKNESSES), required=False
    )
    invert = forms.BooleanField(required=False)
    most_colours = forms.IntegerField(min_value=1, max_value=MOST_COLOURS, required=False)
    game = forms.ChoiceField(choices=game_choices, required=False)


@require_POST
def canvas(request: Request) -> HttpResponse:
    """The canvas of a drawing: in another game, size or colours if that is asked for."""
    before = drawing = drawing_in(request.POST)
    asked, size = valid(ChangeForm(request.POST)).cleaned_data, drawing.size
    try:
        if asked["add_colour"]:
            drawing = drawing.with_another_colour()
        if asked["old_colour"]:
            drawing = drawing.recoloured(asked["old_colour"], asked["new_colour"] or None)
    except Refusal as refusal:
        raise Problem(f"That cannot be done: {refusal}.") from refusal
    if asked["new_game"]:
        return _answer(request, drawing.in_game(GAMES[asked["new_game"]]), "")
    drawing = drawing.resized(
        Size(asked["new_width"] or size.width, asked["new_height"] or size.height)
    )
    note = ""
    if lost := before.marked - drawing.marked:
        verb = "rubbed out" if asked["old_colour"] else "cut off"
        note = f"That {verb} {_cells(lost)} of the drawing. Undo goes back."
    elif asked["new_colour"] in set(before.colours) - {asked["old_colour"]}:
        note = "The drawing had that colour already, so the two are now one. Undo goes back."
    return _answer(request, drawing, note)


@metered
@require_POST
def mend(request: Request) -> HttpResponse:
    drawing = drawing_in(request.POST)
    if not drawing.editor.can_mend:
        raise Problem(f"A {drawing.game.name} cannot be mended here.", 404)
    throttle_player(request, "solver")
    try:
        drawing = in_pool(drawing.mended, WEB_BUDGET)
    except OutOfBudget:
        note = "No way to mend it was found within the work limit. Change it, or try another size."
        return _answer(request, drawing, note)
    return _answer(request, drawing, _changes_in(drawing))


@metered
@require_POST
def open_file(request: Request) -> HttpResponse:
    """Until a number of colours is chosen, an image goes by the game that is being drawn."""
    asked = valid(OpenForm(request.POST, request.FILES)).cleaned_data
    throttle_player(request, "solver")
    file, game, most = asked["file"], asked["read_as"] or None, asked["most_colours"]
    usual = USUAL_COLOURS if asked["game"] and GAMES[asked["game"]].editor.colours else 1
    options = Options(asked["side"], asked["darkness"] or 0, asked["invert"], most or usual)
    content = BytesIO(file.read())
    try:
        opened = in_pool(open_drawing, content, file.name, game, options, WEB_BUDGET, not most)
    except Refusal as refusal:
        raise Problem(f"{refusal}.") from refusal
    most = max(options.colours, len(opened.drawing.colours))
    note = _how_read(opened, options)
    return _answer(request, opened.drawing, note, opened=opened, most_colours=most)


@metered
@require_POST
def download(request: Request) -> HttpResponse:
    drawing, credit = drawing_in(request.POST), valid(CreditForm(request.POST)).credit
    throttle_player(request, "solver")
    if (judgement := glance(drawing)).cause:
        raise Problem(f"It cannot be downloaded yet: {judgement.cause}.")
    game, puzzle = judgement.game, judgement.puzzle
    writers = {writer.slug: writer for writer in judgement.writers}
    if not (writer := writers.get(request.POST.get("format", ""))):
        raise Problem(f"The formats of {game} are {', '.join(writers)}.")
    data = writer.write(puzzle.record(), game.rules.solution(puzzle), credit)
    # The title may give the answer away, so the file is not named by it.
    name = f"{game.slug}-{puzzle.size}.{writer.extension}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(data, writer.content_type, headers=headers)


def _answer(request: Request, drawing: Drawing, note: str, **more: object) -> HttpResponse:
    context = canvas_context(drawing) | {"note": note} | more
    return render(request, "editing/curation/_canvas.html", context)


def _how_read(opened: Opened, options: Options) -> str:
    drawing = opened.drawing
    if opened.is_image:
        is_plain = options.colours > 1 and not drawing.colours
        note = "The image has only one colour, so it is black and white. " if is_plain else ""
        return note + _changes_in(drawing)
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
