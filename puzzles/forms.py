"""The filters as people write them: in a URL, the API, the admin or a command."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import QueryDict

from puzzles.catalogue import SYMMETRIES
from puzzles.index.filters import Filters
from puzzles.index.order import Order
from puzzles.models import Series, Theme
from puzzles.pictures.filters import SIZE_BANDS, PictureFilters
from solver.core.difficulty import EASIEST, HARDEST
from solver.core.profile import GRADES, Tag, mask_of
from solver.game import Game


def _several(slugs: Sequence[str]) -> forms.MultipleChoiceField:
    fault = f"is not one of {', '.join(slugs)}" if slugs else "does not apply to this game"
    return forms.MultipleChoiceField(
        choices=[(slug, slug) for slug in slugs],
        required=False,
        error_messages={"invalid_choice": f"“%(value)s” {fault}."},
    )


def _slugs(tags: Sequence[Tag]) -> list[str]:
    return [tag.slug for tag in tags]


def _plain_patterns(game: Game[Any]) -> list[str]:
    """`without` means the technique where a pattern has the same slug."""
    others = _slugs(game.techniques + game.traits)
    return [slug for slug in _slugs(game.patterns) if slug not in others]


class DifficultyField(forms.CharField):
    """A range such as `40-60`. Either end may be left open, and one number is a range too."""

    def to_python(self, value: object) -> tuple[int, int] | None:  # type: ignore[override]
        if not (text := super().to_python(value)):
            return None
        if match := re.fullmatch(r"([0-9]{1,3})?(?:(-)([0-9]{1,3})?)?", text):
            low = int(match[1] or EASIEST)
            high = int(match[3] or HARDEST) if match[2] else low
            if EASIEST <= low <= high <= HARDEST:
                return low, high
        raise forms.ValidationError(
            f"“%(value)s” is not a rising range within {EASIEST}-{HARDEST}, such as 40-60.",
            params={"value": text},
        )


class FilterForm(forms.Form):
    """The filters of one series.

    Unknown keys are ignored. An unknown value is an error, never a wider selection.
    """

    sort = forms.ChoiceField(
        choices=[(order.value, order.label) for order in Order],
        required=False,
        error_messages={"invalid_choice": f"“%(value)s” is not one of {', '.join(Order)}."},
    )
    difficulty = DifficultyField(required=False)

    def __init__(self, series: Series, data: QueryDict) -> None:
        # A form's "any" choices arrive as empty values.
        given = QueryDict(mutable=True)
        for key, values in data.lists():
            if filled := [value for value in values if value]:
                given.setlist(key, filled)
        # A form gives the two ends of the difficulty apart, and an address gives them as one.
        low, high = (given.pop(end, [""])[-1] for end in ("difficulty_from", "difficulty_to"))
        if low or high:
            given["difficulty"] = f"{low or EASIEST}-{high or HARDEST}"
        super().__init__(given)
        self.series, self.game = series, series.game
        game = series.game
        self.fields |= {
            "grade": _several(list(GRADES)),
            "technique": _several(_slugs(game.techniques)),
            "trait": _several(_slugs(game.traits)),
            "without": _several(_slugs(game.techniques + game.traits) + _plain_patterns(game)),
            "pattern": _several(_slugs(game.patterns)),
            "without_pattern": _several(_slugs(game.patterns)),
            "symmetry": _several(_slugs(SYMMETRIES)),
            game.marks.slug: forms.IntegerField(min_value=0, max_value=10_000, required=False),
        }
        if series.is_pictures:
            self.fields |= {"theme": _several(Theme.values), "size": _several(list(SIZE_BANDS))}

    @property
    def filters(self) -> Filters:
        chosen: dict[str, Any] = self.cleaned_data
        marks = chosen[self.game.marks.slug]
        patterns = self.game.patterns
        unwanted = [slug for slug in chosen["without"] if slug in _plain_patterns(self.game)]
        filters = Filters(
            grades=tuple(GRADES[slug] for slug in chosen["grade"]),
            marks=() if marks is None else (marks,),
            techniques=mask_of(chosen["technique"], self.game.techniques),
            without_techniques=mask_of(chosen["without"], self.game.techniques),
            traits=mask_of(chosen["trait"], self.game.traits),
            without_traits=mask_of(chosen["without"], self.game.traits),
            symmetry=mask_of(chosen["symmetry"], SYMMETRIES),
            difficulty=chosen["difficulty"],
            patterns=mask_of(chosen["pattern"], patterns),
            without_patterns=mask_of(chosen["without_pattern"] + unwanted, patterns),
        )
        if not self.series.is_pictures:
            return filters
        themes, sizes = tuple(chosen["theme"]), tuple(chosen["size"])
        return PictureFilters(**vars(filters), themes=themes, sizes=sizes)

    @property
    def order(self) -> Order:
        return Order(self.cleaned_data["sort"] or Order.NUMBER)


def complaint(form: forms.BaseForm, *, by_label: bool = False) -> str:
    """Every error of a form, in one line. A program knows a field's name, a person its label."""
    return " ".join(
        str(error)
        if name == NON_FIELD_ERRORS
        else f"{form[name].label if by_label else name}: {error}"
        for name, errors in form.errors.items()
        for error in errors
    )
