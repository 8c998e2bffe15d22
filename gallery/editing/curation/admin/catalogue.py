"""Series, and what curators say of any puzzle."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.db.models.functions import Concat
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from gallery.editing.curation.admin.actions import AddressedAdmin, explain_featuring
from gallery.editing.curation.admin.browsing import browse
from gallery.editing.curation.admin.merging import MergingAdmin, MergingForm
from gallery.editing.curation.admin.pages import PUBLIC_HELP, PUBLIC_LABELS, puzzle_url, route
from gallery.editing.curation.models import Collection, Report
from gallery.editing.curation.stats import stats_of
from gallery.site.metering import metered
from puzzles.catalogue import entries_of, entry_at
from puzzles.models import Curation, Series
from solver.core.limits import Refusal

MAY_BROWSE = "puzzles.view_curation"


class SeriesAdmin(MergingAdmin):
    """The list of series.

    Publishing makes a series and nothing removes one, so only its name can be changed.
    """

    list_display = ["puzzles", "kind", "shape", "count", "rename"]
    list_display_links = ["rename"]
    list_filter = ["kind"]
    ordering = ["kind", "pk"]
    readonly_fields = ["kind", "shape", "count"]

    @admin.display(description="series")
    def puzzles(self, series: Series) -> SafeString:
        url = reverse("admin:puzzles_browse", args=[series.slug])
        return format_html('<a href="{}"><b>{}</b></a>', url, series)

    @admin.display(description="name")
    def rename(self, series: Series) -> str:
        return "Rename"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Series | None = None) -> bool:
        return False


class CurationForm(MergingForm):
    class Meta:
        labels = PUBLIC_LABELS
        help_texts = PUBLIC_HELP


class CurationAdmin(MergingAdmin, AddressedAdmin):
    """Hiding, featuring and crediting any puzzle.

    Its change page serves every address. A puzzle gets a row when something is first saved.
    """

    form = CurationForm
    list_display = [
        "board",
        "address",
        "any_title",
        "grade",
        "difficulty",
        "author",
        "featured",
        "hidden",
    ]
    list_display_links = ["board", "address"]
    list_filter = ["hidden", "featured", "series", "theme"]
    list_select_related = ["series"]
    search_fields = ["title", "secret_title", "author", "copyright", "licence", "note"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Curation]:
        """The others are edited on the pages of their drafts and dailies."""
        return super().get_queryset(request).exclude(series=None)

    def get_fieldsets(self, request: HttpRequest, obj: Curation | None = None) -> list[Any]:
        is_picture = obj and obj.title_field == "secret_title"
        naming = ["secret_title", "theme"] if is_picture else ["title"]
        return [
            (None, {"fields": ["hidden", "featured", *naming, "note"]}),
            ("Credit", {"fields": ["author", "copyright", "licence"]}),
        ]

    @admin.display(description="title", ordering=Concat("title", "secret_title"))
    def any_title(self, curation: Curation) -> str:
        return curation.revealed_title

    def get_urls(self) -> list[URLPattern]:
        return [
            route("find/", find, "puzzles_find", MAY_BROWSE),
            route(
                "browse/<series:slug>/",
                metered(partial(browse, self)),
                "puzzles_browse",
                MAY_BROWSE,
            ),
            *super().get_urls(),
        ]

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Curation | None:
        if "/" not in object_id:
            found: Curation | None = super().get_object(request, object_id, from_field)
            return found
        try:
            entry = entry_at(object_id)
        except Refusal:
            return None
        return entry.curation or Curation(series=entry.series, number=entry.number)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        [entry] = entries_of([context["original"]])
        here = {"series": entry.series, "number": entry.number}
        context |= {
            "title": str(entry),
            "subtitle": None,
            "entry": entry,
            "stats": stats_of([entry])[0],
            "collections": Collection.objects.filter(
                members__series=entry.series, members__number=entry.number
            ),
            "open_reports": Report.objects.filter(status=Report.Status.OPEN, **here).count(),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Curation, form: Any, change: bool) -> None:
        obj.pk = Curation.objects.get_or_create(series=obj.series, number=obj.number)[0].pk
        super().save_model(request, obj, form, change)
        if {"featured", "hidden"} & set(form.changed_data):
            explain_featuring(request, [obj])

    def has_delete_permission(self, request: HttpRequest, obj: Curation | None = None) -> bool:
        """Nobody may: deleting the row would cut the puzzle off from its history."""
        return False


class FindForm(forms.Form):
    address = forms.CharField(max_length=300)


def find(request: HttpRequest) -> HttpResponse:
    form = FindForm(request.GET)
    try:
        return redirect(
            puzzle_url(entry_at(form.data["address"] if form.is_valid() else "").address)
        )
    except Refusal as refusal:
        messages.error(request, f"No puzzle was found: {refusal}.")
        return redirect("admin:index")
