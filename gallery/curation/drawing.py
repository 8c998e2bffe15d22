"""What the editor says of a drawing, and the page on which a player finds a picture's puzzle."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from gallery.browsing.browse import shelf_or_404
from gallery.errors import valid
from gallery.http import Request
from gallery.players.identity import throttle_player
from puzzles.catalogue import Entry, Shelf
from puzzles.models import Series
from puzzles.thumbnails import thumbnail
from solver.certification import Certification, Verdict
from solver.easel import Canvas
from solver.game import Game
from solver.grid import Size
from solver.limits import WEB_BUDGET, Refusal
from solver.profile import Tag, tags_in
from solver.sketch import runs_of
from solver.vetting import NotNoGuess, Vetted, vet

DRAWN_SERIES = "nonogram/5x5"


@dataclass(frozen=True)
class Judgement:
    """Either `vetted` or `cause` is set. A cause may come with a certification that shows it."""

    game: Game[Any]
    puzzle: Any = None
    vetted: Vetted | None = None
    entry: Entry | None = None
    """Where the catalogue has the puzzle already, hidden or not."""
    cause: str = ""
    certification: Certification | None = None

    @property
    def tags(self) -> list[Tag]:
        assert self.vetted is not None
        profile, game = self.vetted.profile, self.game
        return tags_in(profile.techniques, game.techniques) + tags_in(profile.traits, game.traits)

    @property
    def rivals(self) -> list[SafeString]:
        """The two solutions of an ambiguous puzzle, marked where they differ."""
        if self.certification is None or self.certification.verdict is not Verdict.AMBIGUOUS:
            return []
        views = self.certification.solutions
        differences = "".join("=!"[one != other] for one, other in zip(*views, strict=True))
        marked = {"differs": runs_of("!", self.puzzle.size.rows(differences))}
        sketches = (self.game.sketch(self.puzzle, view) for view in views)
        return [thumbnail(sketch._replace(areas=sketch.areas | marked)) for sketch in sketches]


def judge(game: Game[Any], size: Size, canvas: Canvas) -> Judgement:
    judgement = Judgement(game)
    try:
        puzzle = game.normalise(game.complete(game.easel.record_of(size, canvas), WEB_BUDGET))
        judgement = replace(judgement, puzzle=puzzle)
        vetted = vet(puzzle.record(), WEB_BUDGET)
    except NotNoGuess as refusal:
        return replace(judgement, cause=str(refusal), certification=refusal.certification)
    except Refusal as refusal:
        return replace(judgement, cause=str(refusal))
    return replace(judgement, vetted=vetted, entry=listed(game, puzzle))


def listed(game: Game[Any], puzzle: Any) -> Entry | None:
    """The entry of a vetted puzzle, if the catalogue has it."""
    series = Series.objects.filter(kind=game.slug, shape=str(game.shape(puzzle))).first()
    if series is None:
        return None
    shelf = Shelf(series)
    number = shelf.store.number_of(puzzle)
    return shelf.entry(number) if number else None


class CanvasForm(forms.Form):
    canvas = forms.CharField(required=False)

    def __init__(self, game: Game[Any], size: Size, data: Any) -> None:
        super().__init__(data)
        self.game, self.size = game, size

    def clean_canvas(self) -> Canvas:
        canvas: Canvas = self.cleaned_data["canvas"] or self.game.easel.blank.mark * self.size.area
        try:
            self.game.easel.check(self.size, canvas)
        except Refusal as refusal:
            raise forms.ValidationError(f"{refusal}.") from refusal
        return canvas


def editor_context(request: Request, game: Game[Any], size: Size, data: Any) -> dict[str, Any]:
    """What curation/_editor.html needs. A blank canvas is not judged."""
    canvas = valid(CanvasForm(game, size, data)).cleaned_data["canvas"]
    judgement = None
    if canvas.strip(game.easel.blank.mark):
        throttle_player(request, "solver")
        judgement = judge(game, size, canvas)
    return {"game": game, "size": size, "canvas": canvas, "judgement": judgement}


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
