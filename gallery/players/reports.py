"""What every kind of report shares: sending one, and the curators' queue of them."""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from gallery.players.identity import ensure_player, hold, throttle_player
from gallery.players.models import BaseReport, Player

THANKS = "Thank you. A curator will read your report."
Status = BaseReport.Status
COLUMNS = ("reason", "message", "sender", "created_at", "status")


def send_report(request: HttpRequest, model: Any, **said: object) -> None:
    """Sending the same words again, as a double click does, adds nothing to the queue."""
    throttle_player(request, "reports")
    player = ensure_player(request)
    with transaction.atomic():
        hold(player.pk)
        if not model.objects.filter(player=player, status=Status.OPEN, **said).exists():
            model.objects.create(player=player, **said)


def merge_reports(guest: Player, player: Player, **kwargs: object) -> None:
    kinds: list[Any] = BaseReport.__subclasses__()
    for kind in kinds:
        kind.objects.filter(player=guest).update(player=player)


class QueueFilter(admin.SimpleListFilter):
    """Shows the open reports unless it is asked for others."""

    title = "status"
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [*Status.choices, ("all", "All")]

    def value(self) -> str:
        asked = super().value() or ""
        return asked if asked in dict(self.lookup_choices) else Status.OPEN.value

    def choices(self, changelist: Any) -> Any:
        _stock_all, *choices = super().choices(changelist)
        return choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset if self.value() == "all" else queryset.filter(status=self.value())


class QueueAdmin(admin.ModelAdmin[Any]):
    """A list of reports, oldest first, that is worked through with actions."""

    list_display_links = None
    list_filter = [QueueFilter, "reason"]
    ordering = ["created_at"]
    show_facets = admin.ShowFacets.NEVER

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [field.name for field in self.opts.fields if not field.primary_key]

    @admin.display(description="sent by")
    def sender(self, report: Any) -> str:
        return str(report.player or "someone who has left")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description="Mark as resolved", permissions=["change"])
    def resolve(self, request: HttpRequest, reports: QuerySet[Any]) -> None:
        self.close(request, reports, Status.RESOLVED)

    @admin.action(description="Dismiss", permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Any]) -> None:
        self.close(request, reports, Status.DISMISSED)

    @transaction.atomic
    def close(self, request: HttpRequest, reports: QuerySet[Any], status: Status) -> None:
        changing = reports.exclude(status=status)
        for report in changing:
            self.log_change(request, report, f"{status.label}.")
        count = changing.update(status=status)
        self.message_user(request, f"{status.label}: {count:,} report{pluralize(count)}.")
