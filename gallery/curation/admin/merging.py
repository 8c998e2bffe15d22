"""Saving a form that has been open for a while, without undoing what others saved meanwhile."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.text import get_text_list

CONFLICT = "Someone changed this to “{}” while your page was open. Save again to replace that."


class MergingForm(forms.ModelForm[Any]):
    """Saves only the fields that its user changed, and asks where someone else changed them too.

    The page sends back what each field first showed, which `changed_data` then compares with.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.kept: list[str] = []
        """The fields in which somebody else's newer value stands."""
        own = {field.name for field in self.instance._meta.concrete_fields}
        self.merged = [
            name
            for name in self.fields
            if name in own and (not self.is_bound or self.add_initial_prefix(name) in self.data)
        ]
        for name in self.merged:
            self.fields[name].show_hidden_initial = True

    def clean(self) -> dict[str, Any] | None:
        if not self.instance._state.adding:
            for name in self.merged:
                if name in self.cleaned_data:
                    self._merge(name)
        return super().clean()

    def _merge(self, name: str) -> None:
        field, stored = self.fields[name], self[name].initial
        shown_as = self.add_initial_prefix(name)
        try:
            shown = field.to_python(self.data[shown_as])
        except ValidationError:
            shown = None
        if _same(shown, stored) or _same(self.cleaned_data[name], stored):
            return
        if name in self.changed_data:
            self.add_error(name, CONFLICT.format(stored))
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data[shown_as] = str(stored)  # type: ignore[index]
        else:
            self.cleaned_data[name] = getattr(self.instance, name)
            self.kept.append(name)


def _same(one: object, other: object) -> bool:
    """A browser rewrites the ends of lines, and a form strips its text."""
    return str(one).strip().splitlines() == str(other).strip().splitlines()


class MergingAdmin(admin.ModelAdmin[Any]):
    """Its change page and its editable list both merge. A `form` must extend MergingForm."""

    form = MergingForm

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=MergingForm, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        own = {field.name for field in obj._meta.concrete_fields}
        obj.save(update_fields=own.intersection(form.changed_data) if change else None)
        if form.kept:
            labels = get_text_list([str(form[name].label) for name in form.kept], "and")
            messages.info(
                request, f"Someone changed {labels} of “{obj}” meanwhile, and that was kept."
            )
