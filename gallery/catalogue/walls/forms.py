from django import forms
from django.http import QueryDict

from gallery.progress.standing import STATUSES
from puzzles.forms import FilterForm
from puzzles.stores import store_of

PLACES = ("at", "after", "before", "page")


class NumberField(forms.IntegerField):
    """A puzzle's number as the site prints it, such as #12,345."""

    def __init__(self, label: str = "Puzzle number") -> None:
        super().__init__(label=label, min_value=1, max_value=10**9, required=False)

    def to_python(self, value: object) -> int | None:
        return super().to_python(value and str(value).strip().lstrip("#").replace(",", ""))


class WallForm(FilterForm):
    """The filters, and a place among their results: by puzzle, which solving does not shift."""

    status = forms.ChoiceField(
        choices=list(STATUSES.items()),
        required=False,
        error_messages={"invalid_choice": "“%(value)s” is not one of solved, unsolved, nobody."},
    )
    at = NumberField()
    after = NumberField()
    before = NumberField()
    page = NumberField("Page")

    def clean(self) -> None:
        for name in ("at", "after", "before"):
            number = self.cleaned_data.get(name) or 0
            if number > self.series.count and number > (last := len(store_of(self.series).index)):
                self.add_error(name, f"This series ends at number {last:,}.")

    @property
    def choices(self) -> QueryDict:
        """The filters and the order, without the place, for links that keep them."""
        kept = QueryDict(mutable=True)
        for name in self.fields:
            if name in self.data and name not in PLACES:
                kept.setlist(name, self.data.getlist(name))  # type: ignore[attr-defined]
        return kept
