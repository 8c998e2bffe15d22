"""The filters as people write them: in a URL, the API, the admin or a command."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import QueryDict

from puzzles.catalogue import SYMMETRIES
from puzzles.index.filters import Filters
from puzzles.models import Series
from solver.profile import GRADES, Tag, mask_of


def _several(slugs: Sequence[str]) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        choices=[(slug, slug) for slug in slugs],
        required=False,
        error_messages={"invalid_choice": f"“%(value)s” is not one of {', '.join(slugs)}."},
    )


def _slugs(tags: Sequence[Tag]) -> list[str]:
    return [tag.slug for tag in tags]


class FilterForm(forms.Form):
    """Unknown keys are ignored. An unknown value is an error, never a wider selection."""

    sort = forms.ChoiceField(
        choices=[("number", "By number"), ("hardest", "Hardest first")],
        required=False,
        error_messages={"invalid_choice": "“%(value)s” is neither number nor hardest."},
    )

    def __init__(self, series: Series, data: QueryDict) -> None:
        # A form's "any" choices arrive as empty values.
        given = QueryDict(mutable=True)
        for key, values in data.lists():
            if filled := [value for value in values if value]:
                given.setlist(key, filled)
        super().__init__(given)
        self.series = series
        self.game = game = series.game
        self.fields |= {
            "grade": _several(list(GRADES)),
            "technique": _several(_slugs(game.techniques)),
            "trait": _several(_slugs(game.traits)),
            "without": _several(_slugs(game.techniques + game.traits)),
            "symmetry": _several(_slugs(SYMMETRIES)),
            game.marks.slug: forms.IntegerField(min_value=0, max_value=10_000, required=False),
        }

    @property
    def filters(self) -> Filters:
        chosen: dict[str, Any] = self.cleaned_data
        marks = chosen[self.game.marks.slug]
        return Filters(
            grades=tuple(GRADES[slug] for slug in chosen["grade"]),
            marks=() if marks is None else (marks,),
            techniques=mask_of(chosen["technique"], self.game.techniques),
            without_techniques=mask_of(chosen["without"], self.game.techniques),
            traits=mask_of(chosen["trait"], self.game.traits),
            without_traits=mask_of(chosen["without"], self.game.traits),
            symmetry=mask_of(chosen["symmetry"], SYMMETRIES),
        )

    @property
    def hardest(self) -> bool:
        return bool(self.cleaned_data["sort"] == "hardest")


def complaint(form: forms.BaseForm) -> str:
    """Every error of a form, in one line."""
    return " ".join(
        str(error) if name == NON_FIELD_ERRORS else f"{name}: {error}"
        for name, errors in form.errors.items()
        for error in errors
    )
