"""Reviewing drafts and publishing them."""

from collections import defaultdict
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, DELETION
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.html import format_html, format_html_join

from gallery.editing.curation.admin import actions, making, pages
from gallery.editing.curation.admin.crediting import CreditingAdmin, CreditingForm
from gallery.editing.curation.admin.history import log
from gallery.editing.curation.drafting import Allowance, discard, is_odd_picture, pooled
from gallery.editing.curation.models import Draft, destinations
from puzzles import importing
from puzzles.catalogue import picture_series
from puzzles.formats import Credit
from puzzles.models import Theme
from puzzles.publishing import Publication
from solver.core.limits import WEB_BUDGET, Refusal
from solver.generation.vetting import Vetted, vet

MAY_DRAFT = "curation.add_draft"
MAY_PUBLISH = "puzzles.add_puzzle"
MOST_LINKED = 10


class PublishingForm(actions.CollectingForm):
    destination = forms.ChoiceField(
        label="Series:", choices=destinations("As each draft says"), required=False
    )


class DraftForm(CreditingForm):
    collection = actions.CollectionField(
        help_text="Where it goes when it is published.", show_hidden_initial=True
    )


class DraftAdmin(CreditingAdmin):
    form = DraftForm
    action_form = PublishingForm
    actions = ["publish"]
    list_display = [
        "board",
        "name",
        "grade",
        "techniques",
        "author",
        "licence",
        "destination",
        "source",
    ]
    list_display_links = ["board", "name"]
    list_filter = ["kind", "shape", "created_at"]
    ordering = ["pk"]
    search_fields = ["curation__title", "curation__author", "source"]

    def get_urls(self) -> list[URLPattern]:
        return [
            pages.route("upload/", making.upload, "curation_upload", MAY_DRAFT),
            pages.route("generate/", making.generate, "curation_generate", MAY_DRAFT),
            pages.route("draw/", making.draw, "curation_draw", MAY_DRAFT),
            *super().get_urls(),
        ]

    def get_fields(self, request: HttpRequest, obj: Draft | None = None) -> list[Any]:
        may_publish = self.has_change_permission(request) and self.has_publish_permission(request)
        return [*self.words(request, obj), *(["destination", "collection"] if may_publish else [])]

    @admin.display(description="draft", ordering="curation__title")
    def name(self, draft: Draft) -> str:
        return str(draft)

    @admin.display(ordering="curation__licence")
    def licence(self, draft: Draft) -> str:
        return draft.curation.licence

    def techniques(self, draft: Draft) -> str:
        return pages.techniques_of(draft.game, draft.profile)

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Nobody may add one by a form: a draft comes from a file, the generator or the editor."""
        return False

    def has_publish_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(MAY_PUBLISH)

    def delete_model(self, request: HttpRequest, obj: Draft) -> None:
        discard(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Draft]) -> None:
        for draft in queryset:
            discard(draft)

    def response_change(self, request: HttpRequest, obj: Draft) -> HttpResponse:
        if "_publish" in request.POST and self.has_publish_permission(request):
            # The admin's transaction is open, and must not wait for the pool.
            _publish(request, [obj], vet)
            return redirect("admin:curation_draft_changelist")
        return super().response_change(request, obj)

    @admin.action(description="Publish the drafts", permissions=["publish"])
    def publish(self, request: HttpRequest, queryset: QuerySet[Draft]) -> None:
        """What is chosen beside the action goes before what each draft says."""
        drafts, collection = list(queryset), actions.chosen_collection(request)
        for draft in drafts:
            draft.destination = request.POST.get("destination") or draft.destination
            draft.collection = collection or draft.collection
        _publish(request, drafts, partial(pooled, vet))


def _publish(request: HttpRequest, drafts: list[Draft], vet: importing.Vet) -> None:
    """A draft is only a row, so each is vetted again."""
    if any(one.collection_id for one in drafts) and not request.user.has_perm(actions.MAY_COLLECT):
        messages.error(request, "Nothing was published: you may not add to a collection.")
        return
    allowance, published = Allowance(), []
    collected = defaultdict(list)
    for draft in drafts:
        if allowance.is_spent:
            messages.warning(request, f"The rest are still drafts, at {allowance}.")
            break
        try:
            published.append(one := _publish_one(request, draft, vet(draft.record, WEB_BUDGET)))
        except Refusal as refusal:
            messages.error(request, f"“{draft}” was not published: {refusal}.")
        else:
            if draft.collection:
                collected[draft.collection].append((one.series, one.number))
    if not published:
        return
    links = [(pages.puzzle_url(one.address), one.address) for one in published[:MOST_LINKED]]
    listed = format_html_join(", ", '<a href="{}">{}</a>', links)
    more = " and more" if len(published) > MOST_LINKED else ""
    total = actions.counted(len(published), "draft")
    messages.success(request, format_html("Published {}: {}{}.", total, listed, more))
    for collection, addresses in collected.items():
        actions.collect(request, collection, addresses)


def _theme_for(draft: Draft) -> str:
    """The theme under which a draft joins the pictures, or none if it is to go by its size."""
    destination, has_pictures = draft.destination, picture_series(draft.game) is not None
    if destination in Theme.values:
        if not has_pictures:
            raise Refusal(f"{draft.game} has no series of pictures")
        return destination
    return Theme.OTHER if has_pictures and not destination and is_odd_picture(draft) else ""


@transaction.atomic
def _publish_one(request: HttpRequest, draft: Draft, vetted: Vetted) -> Publication:
    [publication] = importing.store([(vetted, Credit())], _theme_for(draft))
    draft.curation.refresh_from_db()
    log(request, [draft.curation], f"Published from {draft.source}.", ADDITION)
    log(request, [draft], f"Published as {publication.address}.", DELETION)
    if draft.curation.hidden:
        messages.warning(request, f"{publication.address} was withdrawn earlier, and stays hidden.")
    if publication.series.is_pictures and not draft.curation.revealed_title:
        notice = f"{publication.address} has no title, so it is no daily and is won as “Untitled”."
        messages.warning(request, notice)
    draft.delete()
    return publication
