"""The queue of players' reports."""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from gallery.editing.curation.admin.actions import MAY_CURATE, AddressedAdmin
from gallery.editing.curation.admin.pages import puzzle_url
from gallery.editing.curation.models import Report
from gallery.players.reports import COLUMNS, QueueAdmin, Status


class ReportAdmin(QueueAdmin, AddressedAdmin):
    actions = ["hide_and_resolve", "resolve", "dismiss"]
    action_form = admin.ModelAdmin.action_form  # type: ignore[assignment]
    list_display = ["board", "puzzle", *COLUMNS, "shown"]
    list_select_related = ["series", "player__user"]

    def puzzle(self, report: Report) -> SafeString:
        return format_html('<a href="{}">{}</a>', puzzle_url(report.address), report.address)

    @admin.display(description="on the site", boolean=True)
    def shown(self, report: Any) -> bool:
        return not report.entry.hidden

    def has_uphold_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request) and request.user.has_perm(MAY_CURATE)

    @admin.action(description="Hide the puzzles and resolve", permissions=["uphold"])
    @transaction.atomic
    def hide_and_resolve(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.hide(request, reports)
        self.close(request, reports, Status.RESOLVED)
