"""What can be done to many puzzles at once, from any list of them. Each writes the history."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.contrib.admin.views.main import ChangeList
from django.db import transaction
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from gallery.catalogue.walls.featured import MOST_ON_HOME, all_featured
from gallery.editing.curation import collecting
from gallery.editing.curation.admin.history import log
from gallery.editing.curation.admin.pages import MeteredAdmin, grade_of, preview
from gallery.editing.curation.collecting import Address
from gallery.editing.curation.models import Collection
from puzzles.catalogue import entries_of
from puzzles.models import Addressed, Curation
from solver.core.limits import Refusal

MAY_COLLECT = "curation.change_collection"
MAY_CURATE = "puzzles.change_curation"


class CollectionField(forms.ModelChoiceField[Collection]):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(Collection.objects.all(), required=False, empty_label="None", **kwargs)

    def label_from_instance(self, obj: Collection) -> str:
        return f"{obj.group}: {obj}" if obj.group else str(obj)


class CollectingForm(ActionForm):
    collection = CollectionField(label="Collection:")


def chosen_collection(request: HttpRequest) -> Collection | None:
    """The collection that a curator chose for an action, whose form the admin has validated."""
    return CollectionField().to_python(request.POST.get("collection"))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{pluralize(number)}"


@transaction.atomic
def curate(request: HttpRequest, rows: Iterable[Addressed], done: str, **values: bool) -> None:
    changed = []
    for series, number in dict.fromkeys((row.series, row.number) for row in rows):
        found = Curation.objects.filter(series=series, number=number).first() or Curation()
        if any(getattr(found, name) != value for name, value in values.items()):
            curations = Curation.objects.select_related("series")
            changed.append(curations.update_or_create(values, series=series, number=number)[0])
    log(request, changed, f"{done}.")
    messages.success(request, f"{done}: {counted(len(changed), 'puzzle')}.")
    explain_featuring(request, changed)


def explain_featuring(request: HttpRequest, changed: list[Curation]) -> None:
    """Say so if a puzzle that is featured may be missing from the home page."""
    featured = [curation for curation in changed if curation.featured]
    if hidden := sum(curation.hidden for curation in featured):
        count = counted(hidden, "featured puzzle")
        messages.warning(request, f"The home page leaves out {count} that must be unhidden first.")
    if len(featured) > hidden and (total := all_featured().count()) > MOST_ON_HOME:
        notice = format_html(
            "{} puzzles are featured. The home page draws {} of them at each visit, "
            'and links to <a href="{}">all of them</a>.',
            f"{total:,}",
            MOST_ON_HOME,
            reverse("featured"),
        )
        messages.info(request, notice)


@transaction.atomic
def collect(request: HttpRequest, collection: Collection, addresses: Iterable[Address]) -> None:
    try:
        new = collecting.extend(collection, addresses)
    except Refusal as refusal:
        messages.error(request, f"Nothing was added to “{collection}”: {refusal}.")
        return
    if new:
        listed = ", ".join(f"{series.slug}/{number}" for series, number in new)
        log(request, [collection], f"Added {listed}.")
    url = reverse("admin:curation_collection_change", args=[collection.pk])
    added = counted(len(new), "puzzle")
    messages.success(
        request, format_html('Added {} to <a href="{}">{}</a>.', added, url, collection)
    )


class AddressedAdmin(MeteredAdmin):
    """A list of rows about puzzles, with the puzzles' previews and actions."""

    action_form = CollectingForm
    actions = ["hide", "unhide", "feature", "unfeature", "add_to_collection"]
    list_per_page = 50

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        changelist = super().get_changelist_instance(request)
        rows = changelist.result_list
        for row, entry in zip(rows, entries_of(rows), strict=True):
            row.entry = entry
        return changelist

    def board(self, row: Any) -> SafeString:
        return preview(row.entry.game, row.entry.puzzle)

    def grade(self, row: Any) -> SafeString:
        return grade_of(row.entry.profile)

    def difficulty(self, row: Any) -> int:
        return int(row.entry.difficulty)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_curate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(MAY_CURATE)

    def has_collect_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(MAY_COLLECT)

    @admin.action(description="Hide the puzzles", permissions=["curate"])
    def hide(self, request: HttpRequest, rows: Iterable[Addressed]) -> None:
        curate(request, rows, "Hidden", hidden=True)

    @admin.action(description="Unhide the puzzles", permissions=["curate"])
    def unhide(self, request: HttpRequest, rows: Iterable[Addressed]) -> None:
        curate(request, rows, "Unhidden", hidden=False)

    @admin.action(description="Feature the puzzles", permissions=["curate"])
    def feature(self, request: HttpRequest, rows: Iterable[Addressed]) -> None:
        curate(request, rows, "Featured", featured=True)

    @admin.action(description="Stop featuring the puzzles", permissions=["curate"])
    def unfeature(self, request: HttpRequest, rows: Iterable[Addressed]) -> None:
        curate(request, rows, "No longer featured", featured=False)

    @admin.action(description="Add the puzzles to a collection", permissions=["collect"])
    def add_to_collection(self, request: HttpRequest, rows: Iterable[Addressed]) -> None:
        if collection := chosen_collection(request):
            collect(request, collection, [(row.series, row.number) for row in rows])
        else:
            messages.error(request, "Choose the collection to add them to.")
