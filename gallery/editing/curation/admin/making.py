"""The three pages that make drafts: upload, generate and draw."""

import io
import secrets
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.models import ADDITION
from django.http import HttpResponse
from django.shortcuts import redirect, render

from gallery.editing.curation import drafting
from gallery.editing.curation.admin.history import log
from gallery.editing.curation.admin.pages import page, puzzle_url
from gallery.editing.curation.drafting import Receipt, Upload
from gallery.editing.curation.editor import (
    CreditForm,
    SizeForm,
    context_of,
    drawing_in,
    grid_choices,
)
from gallery.editing.curation.editor_verdict import judge
from gallery.editing.curation.models import Draft
from gallery.players.identity import throttle_player
from gallery.site.errors import Problem, valid
from gallery.site.metering import metered
from gallery.site.request import Request
from puzzles.catalogue import entry_at
from puzzles.drawings import Drawing
from puzzles.export.fields import credit_of
from puzzles.formats import MAX_FILE_BYTES
from puzzles.formats.streams import FILE_LIMIT
from solver.core.limits import MAX_SIDE, Refusal
from solver.core.profile import GRADES
from solver.games import GAMES
from solver.generation.recipe import Recipe, Shape
from solver.generation.streams import check_recipe


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.Field):
    """A field for several uploads.

    Empty files pass, so that each is refused in its own place among the results.
    """

    widget = FilesInput

    def validate(self, value: list[Any]) -> None:
        if sum(file.size for file in value) > MAX_FILE_BYTES:
            raise forms.ValidationError(f"Together these are over {FILE_LIMIT}.")


class UploadForm(forms.Form):
    file = FilesField(
        label="Files",
        required=False,
        help_text=f"Any known format, up to {MAX_FILE_BYTES >> 20} MB "
        f"and {drafting.MOST_PUZZLES} puzzles in all.",
    )
    text = forms.CharField(
        label="Or paste",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "class": "vLargeTextField"}),
        help_text="A file’s text, a game ID or a puzz.link URL.",
    )
    game = forms.ChoiceField(
        label="A bare grid is",
        choices=lambda: [("", "Whichever it looks like"), *grid_choices()],
        required=False,
        help_text="For rows of marks such as X and dots, which could be mines or a picture.",
    )

    def clean(self) -> None:
        if not self.errors and not self.uploads:
            raise forms.ValidationError("Choose a file, or paste a puzzle.")

    @property
    def uploads(self) -> list[Upload]:
        game = self.cleaned_data["game"] or None
        uploads = [Upload(file.name, file, game) for file in self.cleaned_data["file"]]
        if (text := self.cleaned_data["text"]).strip():
            uploads.append(Upload("the pasted text", io.BytesIO(text.encode()), game))
        return uploads


def _technique_choices() -> list[Any]:
    groups = [(g.name, [(tag.slug, tag.name) for tag in g.techniques]) for g in GAMES.values()]
    return [("", "Any"), *groups]


class GenerateForm(SizeForm):
    mines = forms.IntegerField(
        min_value=0, max_value=MAX_SIDE**2, required=False, help_text="If the game has them."
    )
    grade = forms.ChoiceField(
        choices=[("", "Any"), *((slug, slug.capitalize()) for slug in GRADES)], required=False
    )
    technique = forms.ChoiceField(choices=_technique_choices, required=False)
    count = forms.IntegerField(min_value=1, max_value=drafting.MOST_GENERATED, initial=10)
    seed = forms.IntegerField(
        min_value=0, max_value=10**18, required=False, help_text="Leave it empty for new puzzles."
    )

    def clean(self) -> None:
        if self.errors:
            return
        if self.size.is_reserved:
            raise forms.ValidationError(f"Only a census may hold {self.size} puzzles.")
        try:
            check_recipe(self.cleaned_data["game"], self.recipe)
        except Refusal as refusal:
            raise forms.ValidationError(f"That cannot be made: {refusal}.") from refusal

    @property
    def recipe(self) -> Recipe:
        chosen = self.cleaned_data
        shape = Shape(self.size, chosen["mines"])
        return Recipe(shape, GRADES.get(chosen["grade"]), chosen["technique"] or None)


class OriginalForm(forms.Form):
    """A puzzle or a draft to draw a variation of."""

    puzzle = forms.CharField(required=False)
    draft = forms.ModelChoiceField(Draft.objects.all(), required=False)


@metered
def upload(request: Request) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if not form.is_valid():
        return _form_page(request, "Upload puzzles", form, "Upload")
    throttle_player(request, "solver")
    return _receipts_page(request, drafting.from_files(form.uploads))


@metered
def generate(request: Request) -> HttpResponse:
    form = GenerateForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _form_page(request, "Generate puzzles", form, "Generate")
    throttle_player(request, "solver")
    chosen = form.cleaned_data
    seed = secrets.randbelow(10**9) if chosen["seed"] is None else chosen["seed"]
    receipts = drafting.from_recipe(chosen["game"], form.recipe, seed, chosen["count"])
    return _receipts_page(request, receipts)


@metered
def draw(request: Request) -> HttpResponse:
    opened, original = _opening(request)
    drawing, posted = opened, request.method == "POST"
    if posted:
        usual = {"game": opened.game.slug, **opened.size._asdict()}
        drawing = drawing_in(usual | request.POST.dict())
    context = context_of(request, drawing, judge)
    if request.htmx:
        return render(request, "admin/curation/parts/verdict.html", context)
    credit = CreditForm(opened.credit._asdict() | request.POST.dict())
    judgement = context["judgement"]
    if posted and credit.is_valid() and judgement and judgement.vetted:
        record = judgement.vetted.record
        source = f"the editor, as a variation of {original}" if original else "the editor"
        receipt = drafting.from_drawing(record, credit.credit, source)
        if not receipt.is_refusal:
            return _onward(request, receipt)
        messages.error(request, f"It was not saved: {receipt.remark}.")
    elif posted:
        messages.error(request, "It was not saved. See what is wrong with it below.")
    context |= {"credit_form": credit, "original": original}
    return page(request, "admin/curation/draft/draw.html", "Draw a puzzle", **context)


def _opening(request: Request) -> tuple[Drawing, str]:
    """What the editor opens with, and the name of the original if it is a variation."""
    asked = valid(OriginalForm(request.GET)).cleaned_data
    try:
        if not (original := entry_at(asked["puzzle"]) if asked["puzzle"] else asked["draft"]):
            return drawing_in(request.GET), ""
        drawing = Drawing.of(original.game, original.puzzle, credit_of(original.curation))
    except Refusal as refusal:
        raise Problem(f"That cannot be opened: {refusal}.", 404) from refusal
    return drawing, original.address if asked["puzzle"] else f"draft {asked['draft'].pk}"


def _onward(request: Request, receipt: Receipt) -> HttpResponse:
    if receipt.draft is None:
        messages.info(request, "The catalogue already has this puzzle.")
        return redirect(puzzle_url(str(receipt.address)))
    _log_new(request, [receipt])
    messages.success(request, "Saved as a draft." if receipt.added else "It is a draft already.")
    return redirect("admin:curation_draft_change", receipt.draft.pk)


def _log_new(request: Request, receipts: list[Receipt]) -> list[Draft]:
    new = [receipt.draft for receipt in receipts if receipt.draft and receipt.added]
    for draft in new:
        log(request, [draft], f"Made from {draft.source}.", ADDITION)
    return new


def _form_page(request: Request, title: str, form: forms.Form, verb: str) -> HttpResponse:
    return page(request, "admin/curation/draft/make.html", title, form=form, verb=verb)


def _receipts_page(request: Request, receipts: list[Receipt]) -> HttpResponse:
    new = _log_new(request, receipts)
    refused = sum(receipt.is_refusal for receipt in receipts)
    return page(
        request,
        "admin/curation/draft/receipts.html",
        "Results",
        receipts=receipts,
        new=new,
        refused=refused,
        known=len(receipts) - len(new) - refused,
    )
