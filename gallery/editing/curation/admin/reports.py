"""The queue of players' reports."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from gallery.editing.curation.admin.actions import MAY_CURATE, AddressedAdmin, counted
from gallery.editing.curation.admin.history import log
from gallery.editing.curation.admin.merging import MergingAdmin
from gallery.editing.curation.admin.pages import puzzle_url
from gallery.editing.curation.models import Report
from gallery.players.reports import QueueFilter


class ReportAdmin(MergingAdmin, AddressedAdmin):
    actions = ["hide_and_resolve", "resolve", "dismiss"]
    action_form = admin.ModelAdmin.action_form  # type: ignore[assignment]
    list_display = [
        "board",
        "puzzle",
        "reason",
        "message",
        "player",
        "created_at",
        "status",
        "shown",
    ]
    list_display_links = ["reason"]
    list_filter = [QueueFilter, "reason"]
    list_select_related = ["series", "player__user"]
    ordering = ["created_at"]
    show_facets = admin.ShowFacets.NEVER
    readonly_fields = ["puzzle", "reason", "message", "player", "created_at"]
    fields = [*readonly_fields, "status"]

    def puzzle(self, report: Report) -> SafeString:
        return format_html('<a href="{}">{}</a>', puzzle_url(report.address), report.address)

    @admin.display(description="on the site", boolean=True)
    def shown(self, report: Any) -> bool:
        return not report.entry.hidden

    def has_uphold_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request) and request.user.has_perm(MAY_CURATE)

    @admin.action(description="Hide the puzzles and resolve", permissions=["uphold"])
    def hide_and_resolve(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        reports = list(queryset)
        self.hide(request, reports)
        _close(request, reports, Report.Status.RESOLVED)

    @admin.action(description="Mark as resolved", permissions=["change"])
    def resolve(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        _close(request, queryset, Report.Status.RESOLVED)

    @admin.action(description="Dismiss", permissions=["change"])
    def dismiss(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        _close(request, queryset, Report.Status.DISMISSED)


@transaction.atomic
def _close(request: HttpRequest, reports: Iterable[Report], status: Report.Status) -> None:
    changed = [report for report in reports if report.status != status]
    for report in changed:
        report.status = status
    Report.objects.bulk_update(changed, ["status"])
    log(request, changed, f"{status.label}.")
    messages.success(request, f"{status.label}: {counted(len(changed), 'report')}.")
