"""Scheduling a draft as a day's puzzle."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from gallery.curation.models import Draft
from gallery.daily.choosing import is_known
from gallery.daily.models import Daily, today
from puzzles.formats import Credit
from solver.limits import WEB_BUDGET, Refusal
from solver.vetting import vet

CREDIT = Credit._fields


class ScheduleForm(forms.ModelForm[Daily]):
    draft = forms.ModelChoiceField(
        Draft.objects.order_by("-created_at"),
        help_text="It stays a draft, and can be published once its day has ended.",
    )

    class Meta:
        model = Daily
        fields = ["day"]

    def clean_draft(self) -> Draft:
        draft: Draft = self.cleaned_data["draft"]
        if draft.puzzle.size.is_reserved or is_known(draft.fingerprint):
            raise forms.ValidationError("This puzzle is in the catalogue, or has a day already.")
        try:
            vetted = vet(draft.record, WEB_BUDGET)
        except Refusal as refusal:
            raise forms.ValidationError(f"It cannot be scheduled, as {refusal}.") from refusal
        self.instance.record, self.instance.code = vetted.record, vetted.profile.code
        for name in ("kind", "fingerprint", *CREDIT):
            setattr(self.instance, name, getattr(draft, name))
        return draft

    def clean(self) -> None:
        if day := self.cleaned_data.get("day"):
            if day < today():
                self.add_error("day", "That day has ended.")
            elif taken := Daily.objects.filter(kind=self.instance.kind, day=day).first():
                self.add_error("day", f"There is a {taken} already.")


@admin.register(Daily)
class DailyAdmin(admin.ModelAdmin[Daily]):
    list_display = ["day", "kind", "size", "grade", "title"]
    list_filter = ["kind"]
    date_hierarchy = "day"
    actions = None

    def get_form(
        self, request: HttpRequest, obj: Daily | None = None, change: bool = False, **kwargs: Any
    ) -> type[forms.ModelForm[Daily]]:
        adding = {} if obj else {"form": ScheduleForm}
        return super().get_form(request, obj, change, **kwargs | adding)

    def get_fields(self, request: HttpRequest, obj: Daily | None = None) -> list[Any]:
        return ["day", "kind", "size", "grade", *CREDIT] if obj else ["day", "draft"]

    def get_readonly_fields(self, request: HttpRequest, obj: Daily | None = None) -> list[str]:
        return ["day", "kind", "size", "grade"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Daily | None = None) -> bool:
        return super().has_delete_permission(request, obj) and (obj is None or obj.day > today())

    def size(self, daily: Daily) -> str:
        return str(daily.game.shape(daily.puzzle))

    def grade(self, daily: Daily) -> str:
        return daily.profile.grade.slug
