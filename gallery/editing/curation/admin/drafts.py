"""Reviewing drafts and publishing them."""

from collections.abc import Iterable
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
from django.utils.safestring import SafeString

from gallery.editing.curation.admin import actions, making, pages
from gallery.editing.curation.admin.history import log
from gallery.editing.curation.admin.merging import MergingAdmin, MergingForm
from gallery.editing.curation.drafting import Allowance, is_odd_picture, publish_draft
from gallery.editing.curation.models import Collection, Draft
from puzzles.catalogue import picture_series
from puzzles.models import Curation, Theme
from solver.core.limits import Refusal

MAY_DRAFT = "curation.add_draft"
MAY_PUBLISH = "puzzles.add_puzzle"
MOST_LINKED = 10
OWN_SIZE = "size"


def _destination_field(**options: Any) -> forms.ChoiceField:
    choices = [
        ("", "Its size’s series, or else Pictures"),
        (OWN_SIZE, "Its size’s series, even a new one"),
        ("Pictures", Theme.choices),
    ]
    return forms.ChoiceField(choices=choices, required=False, **options)


class PublishingForm(actions.CollectingForm):
    destination = _destination_field(label="Series:")


class DraftForm(MergingForm):
    destination = _destination_field(
        label="Series", help_text="Pictures may have any size, and keep their titles until the win."
    )
    collection = actions.CollectionField(help_text="Where it goes if you publish it now.")

    class Meta:
        model = Draft
        fields = ["title", "note", "author", "copyright", "licence"]
        labels = pages.PUBLIC_LABELS
        help_texts = pages.PUBLIC_HELP


class DraftAdmin(MergingAdmin):
    form = DraftForm
    action_form = PublishingForm
    actions = ["publish"]
    list_display = ["board", "name", "grade", "techniques", "author", "licence", "source"]
    list_display_links = ["board", "name"]
    list_filter = ["kind", "shape", "created_at"]
    list_per_page = 50
    ordering = ["pk"]
    search_fields = ["title", "author", "source"]

    def get_urls(self) -> list[URLPattern]:
        return [
            pages.route("upload/", making.upload, "curation_upload", MAY_DRAFT),
            pages.route("generate/", making.generate, "curation_generate", MAY_DRAFT),
            pages.route("draw/", making.draw, "curation_draw", MAY_DRAFT),
            *super().get_urls(),
        ]

    def get_fields(self, request: HttpRequest, obj: Draft | None = None) -> list[Any]:
        may_publish = self.has_change_permission(request) and self.has_publish_permission(request)
        return [*DraftForm.Meta.fields, *(["destination", "collection"] if may_publish else [])]

    def board(self, draft: Draft) -> SafeString:
        return pages.preview(draft.game, draft.puzzle)

    @admin.display(description="draft", ordering="title")
    def name(self, draft: Draft) -> str:
        return str(draft)

    @admin.display(ordering="code")
    def grade(self, draft: Draft) -> SafeString:
        return pages.grade_of(draft.profile)

    def techniques(self, draft: Draft) -> str:
        return pages.techniques_of(draft.game, draft.profile)

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Nobody may add one by a form: a draft comes from a file, the generator or the editor."""
        return False

    def has_publish_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(MAY_PUBLISH)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        draft = context["original"]
        context["dossier"] = pages.dossier(draft.game, draft.puzzle, draft.profile)
        return super().render_change_form(request, context, *args, **kwargs)

    def response_change(self, request: HttpRequest, obj: Draft) -> HttpResponse:
        if "_publish" in request.POST and self.has_publish_permission(request):
            _publish(request, [obj], actions.chosen_collection(request))
            return redirect("admin:curation_draft_changelist")
        return super().response_change(request, obj)

    @admin.action(description="Publish the drafts", permissions=["publish"])
    def publish(self, request: HttpRequest, queryset: QuerySet[Draft]) -> None:
        _publish(request, queryset, actions.chosen_collection(request))


def _publish(request: HttpRequest, drafts: Iterable[Draft], collection: Collection | None) -> None:
    if collection and not request.user.has_perm(actions.MAY_COLLECT):
        messages.error(request, "Nothing was published: you may not add to a collection.")
        return
    allowance, published = Allowance(), []
    for draft in drafts:
        if allowance.is_spent:
            messages.warning(request, f"The rest are still drafts, at {allowance}.")
            break
        try:
            published.append(_publish_one(request, draft))
        except Refusal as refusal:
            messages.error(request, f"“{draft}” was not published: {refusal}.")
    if not published:
        return
    links = [(pages.puzzle_url(one.address), one.address) for one in published[:MOST_LINKED]]
    listed = format_html_join(", ", '<a href="{}">{}</a>', links)
    more = " and more" if len(published) > MOST_LINKED else ""
    total = actions.counted(len(published), "draft")
    messages.success(request, format_html("Published {}: {}{}.", total, listed, more))
    if collection:
        actions.collect(request, collection, [(one.series, one.number) for one in published])


def _theme_for(draft: Draft, destination: str) -> str:
    """The theme under which a draft joins the pictures, or none if it is to go by its size."""
    has_pictures = picture_series(draft.game) is not None
    if destination in Theme.values:
        if not has_pictures:
            raise Refusal(f"{draft.game} has no series of pictures")
        return destination
    return Theme.OTHER if has_pictures and not destination and is_odd_picture(draft) else ""


@transaction.atomic
def _publish_one(request: HttpRequest, draft: Draft) -> Curation:
    curation = publish_draft(draft, _theme_for(draft, request.POST.get("destination", "")))
    log(request, [curation], f"Published from {draft.source}.", ADDITION)
    log(request, [draft], f"Published as {curation.address}.", DELETION)
    draft.delete()
    return curation
