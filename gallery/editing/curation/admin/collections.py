"""Collections. The members are one field, a list of addresses, which a script makes into tiles."""

from functools import lru_cache
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse

from gallery.editing.curation import collecting
from gallery.editing.curation.admin.merging import MergingAdmin, MergingForm
from gallery.editing.curation.admin.pages import MeteredAdmin
from gallery.editing.curation.collecting import Address
from gallery.editing.curation.models import Collection
from puzzles.addresses import runs_in
from puzzles.catalogue import Shelf, entries_of, series_at
from solver.core.limits import Refusal


def addresses_from(text: str) -> list[Address]:
    """The puzzles that addresses, URLs, lists and ranges name, in order. Raises Refusal."""
    runs, series_named = runs_in(text), lru_cache(series_at)
    collecting.check_length(sum(len(run.numbers) for run in runs))
    for run in runs:
        Shelf(series_named(run.series)).check_has([run.last, *run.numbers])
    return [(series_named(run.series), number) for run in runs for number in run.numbers]


class AddressesField(forms.CharField):
    widget = forms.Textarea({"rows": 6, "class": "vLargeTextField", "spellcheck": "false"})

    def clean(self, value: Any) -> list[Address]:
        try:
            return addresses_from(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(f"{refusal}.") from refusal

    def has_changed(self, initial: Any, data: Any) -> bool:
        return (initial or "").split() != (data or "").split()


class CollectionForm(MergingForm):
    puzzles = AddressesField(
        required=False,
        show_hidden_initial=True,
        help_text="Addresses or URLs, in order, such as minesweeper/5x5/1234. "
        "A list or a range names several: nonogram/10x10/1, 4, 10-20.",
    )

    class Meta:
        model = Collection
        fields = ["title", "slug", "description", "group", "position", "public"]
        widgets = {"description": forms.Textarea({"rows": 3, "class": "vLargeTextField"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        held = collecting.addresses_in(self.instance) if self.instance.pk else []
        self.held = {f"{series.slug}/{number}": (series, number) for series, number in held}
        self.initial["puzzles"] = "\n".join(self.held)

    def clean_puzzles(self) -> list[Address]:
        """What others have removed since this form was shown stays out; what they added is kept."""
        shown = set(self.data.get(self.add_initial_prefix("puzzles"), "").split())
        added = [address for text, address in self.held.items() if text not in shown]
        removed = shown - self.held.keys()
        addresses = [
            (series, number)
            for series, number in dict.fromkeys(self.cleaned_data["puzzles"] + added)
            if f"{series.slug}/{number}" not in removed
        ]
        try:
            collecting.check_length(len(addresses))
        except Refusal as refusal:
            raise forms.ValidationError(f"{refusal}.") from refusal
        return addresses


class CollectionAdmin(MeteredAdmin, MergingAdmin):
    form = CollectionForm
    list_display = ["title", "group", "length", "position", "public"]
    list_editable = ["position", "public"]
    list_filter = ["public", "group"]
    ordering = ["position", "pk"]
    prepopulated_fields = {"slug": ["title"]}
    save_on_top = True
    search_fields = ["title", "description", "group"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        listed: QuerySet[Any] = super().get_queryset(request).annotate(length=Count("members"))
        return listed

    def get_fields(self, request: HttpRequest, obj: Collection | None = None) -> list[Any]:
        may_edit = obj is None or self.has_change_permission(request, obj)
        return [*CollectionForm.Meta.fields, *(["puzzles"] if may_edit else [])]

    @admin.display(description="puzzles", ordering="length")
    def length(self, collection: Any) -> str:
        return f"{collection.length:,}"

    def view_on_site(self, obj: Collection) -> str:
        return obj.get_absolute_url()

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if collection := context["original"]:
            context["entries"] = entries_of(collection.members.prefetch_related("series"))
        return super().render_change_form(request, context, *args, **kwargs)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if "puzzles" in form.changed_data:
            collecting.arrange(form.instance, form.cleaned_data["puzzles"])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """What the page that confirms a deletion lists.

        Only the collections are listed: their members are places, and the puzzles stay.
        """
        titles = [str(collection) for collection in objs]
        return titles, {"collections": len(titles)}, set(), []
