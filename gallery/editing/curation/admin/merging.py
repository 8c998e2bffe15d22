"""Saving a form that has been open for a while, without undoing what others saved meanwhile."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import Model
from django.http import HttpRequest
from django.utils.text import get_text_list

CONFLICT = "Someone changed this to “{}” while your page was open. Save again to replace that."


class MergingForm(forms.ModelForm[Any]):
    """Saves only the fields that its user changed, and asks where someone else changed them too.

    The page sends back what each field first showed, which `changed_data` then compares with.
    """

    kept: tuple[str, ...] = ()
    """The fields in which somebody else's newer value stands."""

    def row_of(self, name: str) -> Model:
        """The row that holds a field."""
        row: Model = self.instance
        return row

    def full_clean(self) -> None:
        # A script may post the values alone, and they are then compared with what is stored.
        for name, field in self.fields.items():
            if self.is_bound and self.add_initial_prefix(name) not in self.data:
                field.show_hidden_initial = False
        super().full_clean()

    def clean(self) -> dict[str, Any] | None:
        if not self.instance._state.adding:
            for name in list(self.cleaned_data):
                if name in _columns(self.row_of(name)) and self.fields[name].show_hidden_initial:
                    self._merge(name)
        return super().clean()

    def _merge(self, name: str) -> None:
        field, stored = self.fields[name], getattr(self.row_of(name), name)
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
            self.data[shown_as] = "" if stored is None else str(field.prepare_value(stored))
        else:
            self.cleaned_data[name] = getattr(self.row_of(name), name)
            self.kept += (name,)


def _columns(row: Model) -> set[str]:
    return {field.name for field in row._meta.concrete_fields}


def _same(one: object, other: object) -> bool:
    """A browser rewrites the ends of lines, and a form strips its text."""
    return str(one).strip().splitlines() == str(other).strip().splitlines()


class MergingAdmin(admin.ModelAdmin[Any]):
    """Its change page and its editable list both merge. A `form` must extend MergingForm."""

    form = MergingForm

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_dbfield(db_field, request, show_hidden_initial=True, **kwargs)

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=MergingForm, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save(update_fields=_columns(obj).intersection(form.changed_data) if change else None)
        if form.kept:
            labels = get_text_list([str(form[name].label) for name in form.kept], "and")
            messages.info(
                request, f"Someone changed {labels} of “{obj}” meanwhile, and that was kept."
            )
