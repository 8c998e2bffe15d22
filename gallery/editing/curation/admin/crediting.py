"""Editing a puzzle's curation on the page of its draft or its daily."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.utils.safestring import SafeString

from gallery.editing.curation.admin import pages
from gallery.editing.curation.admin.merging import MergingAdmin, MergingForm
from puzzles.models import Curation

WORDS = ("title", "secret_title", "note", "author", "copyright", "licence")


def _field(name: str) -> Any:
    made = forms.fields_for_model(
        Curation, [name], labels=pages.PUBLIC_LABELS, help_texts=pages.PUBLIC_HELP
    )[name]
    made.show_hidden_initial = True
    made.widget.attrs["class"] = "vLargeTextField" if name == "note" else "vTextField"
    return made


class CreditingForm(MergingForm):
    title, secret_title, note, author, copyright, licence = map(_field, WORDS)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        curation = self.instance.curation
        del self.fields["title" if curation.title_field == "secret_title" else "secret_title"]
        self.initial = {**self.initial, **forms.model_to_dict(curation, WORDS)}

    def row_of(self, name: str) -> Model:
        row: Model = self.instance.curation if name in WORDS else self.instance
        return row


class CreditingAdmin(pages.MeteredAdmin, MergingAdmin):
    """For a draft or a daily. Its page shows the puzzle's dossier, and edits its curation."""

    form = CreditingForm
    list_per_page = 50
    list_select_related = ["curation"]

    def words(self, request: HttpRequest, obj: Any) -> list[str]:
        """The fields of the curation, as lookups for someone who may only read them."""
        prefix = "" if self.has_change_permission(request, obj) else "curation__"
        names = [obj.curation.title_field, "note", "author", "copyright", "licence"]
        return [prefix + name for name in names]

    def board(self, row: Any) -> SafeString:
        return pages.preview(row.game, row.puzzle)

    @admin.display(ordering="code")
    def grade(self, row: Any) -> SafeString:
        return pages.grade_of(row.profile)

    @admin.display(ordering="curation__author")
    def author(self, row: Any) -> str:
        return str(row.curation.author)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        changed = {name: form.cleaned_data[name] for name in form.changed_data if name in WORDS}
        if changed:
            Curation.objects.filter(pk=obj.curation_id).update(**changed)
            obj.curation.refresh_from_db()
