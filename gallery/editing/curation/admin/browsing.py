"""A list of any series. A census has no rows, so the stock change list cannot show it."""

from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.functional import cached_property

from gallery.catalogue.walls.browse import Browse
from gallery.catalogue.walls.facets import Choice, DifficultyRange, Facets
from gallery.catalogue.walls.forms import NumberField
from gallery.editing.curation.admin.actions import CollectingForm
from gallery.editing.curation.admin.pages import page
from gallery.editing.curation.models import Like, Report
from gallery.editing.curation.stats import stats_of
from gallery.progress import ledgers
from gallery.site.errors import valid
from puzzles.forms import complaint
from puzzles.index.populations import Listed, Population
from puzzles.index.selection import Selection
from puzzles.models import Curation, Series
from solver.core.difficulty import EASIEST, HARDEST
from solver.core.limits import Refusal

PAGE_LENGTH = 50
MOST_SELECTED = 2000
BAND = 20
"""How many difficulties one choice of the filter spans."""
HEADINGS = (
    "Board",
    "Number",
    "Grade",
    "Difficulty",
    "Techniques",
    "Attempts",
    "Solve rate",
    "Median time",
    "Likes",
)

STATES = {
    "": "All",
    "visible": "On the site",
    "hidden": "Hidden",
    "featured": "Featured",
    "solved": "Solved by someone",
    "liked": "Liked",
    "reported": "With an open report",
}


class StateForm(forms.Form):
    state = forms.ChoiceField(choices=list(STATES.items()), required=False)


class Inspection(Browse):
    """A curator's look at a series: the wall's filters, over hidden puzzles too."""

    def __init__(self, request: HttpRequest, slug: str) -> None:
        super().__init__(request, slug)
        self.state: str = valid(StateForm(request.GET)).cleaned_data["state"]

    @cached_property
    def selections(self) -> dict[str, Selection]:
        filters, order = self.form.filters, self.form.order
        return {
            state: Selection(self.shelf.narrowed(self._among(state), filters), filters, order=order)
            for state in STATES
        }

    @cached_property
    def selection(self) -> Selection:
        return self.selections[self.state]

    @property
    def population(self) -> Population:
        return self._among(self.state)

    def filters(self) -> list[tuple[str, list[Choice], bool]]:
        """Each filter's name, its choices, and whether several may be chosen at once."""
        facets, game = Facets(self), self.series.game
        states = [
            Choice("state", state, label, len(self.selections[state]), state == self.state)
            for state, label in STATES.items()
        ]
        patterns = [having for _, rows in facets.patterns() for _, having, _ in rows]
        return [
            ("State", states, False),
            ("Theme", facets.themes(), True),
            ("Size", facets.sizes(), True),
            ("Grade", facets.grades(), True),
            ("Difficulty", self._bands(facets.difficulty()), False),
            ("Technique", [choice for _, *choices in facets.tags() for choice in choices], True),
            ("Pattern", patterns, True),
            ("Symmetry", facets.symmetries(), True),
            (game.marks.name, facets.marks(), False),
        ]

    @staticmethod
    def _bands(chosen: DifficultyRange) -> list[Choice]:
        bands = []
        for low in range(EASIEST, HARDEST, BAND):
            high = low + BAND - 1
            count = replace(chosen, low=low, high=high).count
            is_chosen = (low, high) == (chosen.low, chosen.high)
            bands.append(Choice("difficulty", f"{low}-{high}", f"{low}–{high}", count, is_chosen))
        return bands

    def _among(self, state: str) -> Population:
        if not state:
            return self.shelf.index
        if state == "visible":
            return self.shelf.visible()
        if state == "solved":
            crowd = ledgers.find(self.series.pk, None)
            return Listed(self.shelf.index, ledgers.read(crowd) if crowd else ())
        rows: dict[str, Any] = {
            "hidden": Curation.objects.filter(hidden=True),
            "featured": Curation.objects.filter(featured=True),
            "liked": Like.objects.all(),
            "reported": Report.objects.filter(status=Report.Status.OPEN),
        }
        numbers = rows[state].filter(series=self.series).values_list("number", flat=True)
        return Listed(self.shelf.index, list(numbers.distinct()))


def browse(
    model_admin: admin.ModelAdmin[Curation], request: HttpRequest, slug: str
) -> HttpResponse:
    inspection = Inspection(request, slug)
    form = CollectingForm(request.POST if request.method == "POST" else None, auto_id=False)
    form.fields["action"].choices = model_admin.get_action_choices(request)  # type: ignore[attr-defined]
    if form.is_bound:
        try:
            if not form.is_valid():
                raise Refusal(complaint(form))
            numbers = _selected(request, form.cleaned_data["select_across"], inspection)
            rows: Any = [Curation(series=inspection.series, number=number) for number in numbers]
            action, *_ = model_admin.get_actions(request)[form.cleaned_data["action"]]
            action(model_admin, request, rows)
        except Refusal as refusal:
            messages.error(request, f"Nothing was changed. {refusal}")
        return redirect(request.get_full_path())
    pages = Paginator[int](inspection.selection, PAGE_LENGTH)
    shown = pages.get_page(inspection.form.cleaned_data["page"])
    entries = inspection.shelf.entries(list(shown))
    return page(
        request,
        "admin/puzzles/curation/browse.html",
        str(inspection.series),
        inspection=inspection,
        catalogue=Series.objects.in_order(),
        shown=shown,
        headings=HEADINGS,
        page_numbers=pages.get_elided_page_range(shown.number),
        rows=list(zip(entries, stats_of(entries), strict=True)),
        action_form=form if model_admin.get_actions(request) else None,
        cl={"result_list": entries, "result_count": pages.count},
        media=model_admin.media,
    )


def _selected(request: HttpRequest, across: bool, inspection: Inspection) -> list[int]:
    if across:
        if (total := len(inspection.selection)) > MOST_SELECTED:
            raise Refusal(f"An action takes at most {MOST_SELECTED:,} puzzles, not {total:,}.")
        return inspection.selection[:]
    try:
        numbers = [NumberField().clean(text) for text in request.POST.getlist(ACTION_CHECKBOX_NAME)]
    except forms.ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error
    if not numbers or not all(number and inspection.shelf.has(number) for number in numbers):
        raise Refusal("Select some puzzles of this series first.")
    return numbers
