"""Scheduling a draft, or a puzzle of the catalogue, as a day's puzzle, and withdrawing one."""

from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from gallery.community.daily.models import Daily, DailyReport, today
from gallery.editing.curation.admin import pages
from gallery.editing.curation.admin.crediting import CreditingAdmin
from gallery.editing.curation.admin.merging import MergingForm
from gallery.editing.curation.models import Draft
from gallery.players.reports import COLUMNS, QueueAdmin, Status
from puzzles.catalogue import entry_at
from puzzles.identity import curation_of
from solver.core.limits import WEB_BUDGET, Refusal
from solver.generation.vetting import vet


class ScheduleForm(MergingForm):
    address = forms.CharField(
        required=False, help_text="Or a puzzle of the catalogue, such as nonogram/pictures/12."
    )
    chosen: Draft | None = None

    class Meta:
        help_texts = {"draft": "It stays a draft, and can be published at any time."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        with suppress(forms.ValidationError):
            self.chosen = self.fields["draft"].to_python(self["draft"].value())
        if self.chosen:
            self.initial.setdefault("day", _next_free_day(self.chosen.kind))

    def clean(self) -> None:
        if self.errors:
            return
        day, draft, address = (self.cleaned_data[name] for name in ("day", "draft", "address"))
        if bool(draft) == bool(address):
            raise forms.ValidationError("Give either a draft or an address.")
        try:
            self._take(draft, address)
        except Refusal as refusal:
            raise forms.ValidationError(f"It cannot be scheduled, as {refusal}.") from refusal
        if day < today():
            self.add_error("day", "That day has ended.")
        elif taken := Daily.objects.filter(kind=self.instance.kind, day=day).first():
            self.add_error("day", f"There is a {taken} already.")

    def _take(self, draft: Draft | None, address: str) -> None:
        daily, source = self.instance, draft or entry_at(address)
        vetted = vet(draft.record if draft else source.puzzle.record(), WEB_BUDGET)
        daily.kind, daily.record, daily.code = source.game.slug, vetted.record, vetted.profile.code
        daily.curation, _ = curation_of(source.game, source.puzzle)
        if daily.curation.hidden:
            raise Refusal("it is hidden")
        if twin := Daily.objects.unended().filter(curation=daily.curation).first():
            raise Refusal(f"it is the {twin} already")


def _next_free_day(kind: str) -> date:
    taken = set(Daily.objects.unended().filter(kind=kind).values_list("day", flat=True))
    day = today() + timedelta(1)
    while day in taken:
        day += timedelta(1)
    return day


@admin.register(Daily)
class DailyAdmin(CreditingAdmin):
    actions = ["withdraw", "reinstate"]
    list_display = ["board", "day", "kind", "size", "grade", "name", "author", "state"]
    list_display_links = ["board", "day"]
    list_filter = ["kind"]
    raw_id_fields = ["draft"]
    date_hierarchy = "day"
    change_form_template = "community/daily/admin/change_form.html"

    class Media:
        js = [forms.Script("gallery/js/send-once.js", type="module")]

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        """Only a daily whose day has not begun may be deleted, and that on its own page."""
        actions = super().get_actions(request)
        actions.pop("delete_selected", None)
        return actions

    def get_form(
        self, request: HttpRequest, obj: Daily | None = None, change: bool = False, **kwargs: Any
    ) -> type[forms.ModelForm[Daily]]:
        adding = {} if obj else {"form": ScheduleForm}
        return super().get_form(request, obj, change, **kwargs | adding)

    def get_fields(self, request: HttpRequest, obj: Daily | None = None) -> list[Any]:
        if obj is None:
            return ["day", "draft", "address"]
        return [*self.get_readonly_fields(request, obj), *self.words(request, obj)]

    def get_readonly_fields(self, request: HttpRequest, obj: Daily | None = None) -> list[str]:
        return ["day", "kind", "size", "state"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Daily | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.has_begun)

    def response_change(self, request: HttpRequest, obj: Daily) -> HttpResponse:
        for action in (self.withdraw, self.reinstate):
            if f"_{action.__name__}" in request.POST:
                action(request, Daily.objects.filter(pk=obj.pk))
        return super().response_change(request, obj)

    @admin.display(description="title", ordering="curation__title")
    def name(self, daily: Daily) -> str:
        return daily.curation.revealed_title

    def size(self, daily: Daily) -> str:
        return str(daily.game.shape(daily.puzzle))

    def state(self, daily: Daily) -> str:
        if daily.curation.hidden:
            return "Withdrawn"
        return "Live" if daily.is_today else "Archived" if daily.has_begun else "Scheduled"

    @admin.action(description="Withdraw from the site", permissions=["change"])
    @transaction.atomic
    def withdraw(self, request: HttpRequest, dailies: QuerySet[Daily]) -> None:
        if dailies.filter(day__gt=today()).exists():
            advice = "A daily whose day has not begun was left: delete it, to free its day."
            self.message_user(request, advice, "warning")
        self._mark(request, dailies.filter(day__lte=today()), "Withdrawn", hidden=True)

    @admin.action(description="Put back on the site", permissions=["change"])
    @transaction.atomic
    def reinstate(self, request: HttpRequest, dailies: QuerySet[Daily]) -> None:
        self._mark(request, dailies, "Put back", hidden=False)

    def _mark(
        self, request: HttpRequest, dailies: QuerySet[Daily], done: str, hidden: bool
    ) -> None:
        changed = list(dailies.exclude(curation__hidden=hidden).select_related("curation"))
        for daily in changed:
            daily.curation.hidden = hidden
            daily.curation.save(update_fields=["hidden"])
            self.log_change(request, daily, f"{done}.")
        self.message_user(request, f"{done}: {len(changed):,}.")


@admin.register(DailyReport)
class DailyReportAdmin(pages.MeteredAdmin, QueueAdmin):
    actions = ["withdraw", "resolve", "dismiss"]
    list_display = ["board", "puzzle", *COLUMNS, "shown"]
    list_select_related = ["daily__curation", "player__user"]

    def board(self, report: DailyReport) -> SafeString:
        return self._link(report, pages.preview(report.daily.game, report.daily.puzzle))

    def puzzle(self, report: DailyReport) -> SafeString:
        return self._link(report, report.daily)

    def _link(self, report: DailyReport, content: object) -> SafeString:
        url = reverse("admin:daily_daily_change", args=[report.daily_id])
        return format_html('<a href="{}">{}</a>', url, content)

    @admin.display(description="on the site", boolean=True)
    def shown(self, report: DailyReport) -> bool:
        return not report.daily.curation.hidden

    def has_uphold_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request) and request.user.has_perm("daily.change_daily")

    @admin.action(description="Withdraw the dailies and resolve", permissions=["uphold"])
    @transaction.atomic
    def withdraw(self, request: HttpRequest, reports: QuerySet[DailyReport]) -> None:
        dailies = Daily.objects.filter(pk__in=reports.values("daily"))
        DailyAdmin(Daily, self.admin_site).withdraw(request, dailies)
        self.close(request, reports, Status.RESOLVED)
