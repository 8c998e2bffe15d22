from django import forms

from gallery.site.request import NumberConverter, SeriesConverter

NUMBERS = f"{NumberConverter.regex}(,{NumberConverter.regex})*"


class WatchForm(forms.Form):
    """The cards that a page has in view, as `minesweeper/5x5:1,2 nonogram/5x5:3`."""

    cards = forms.RegexField(
        rf"^({SeriesConverter.regex}:{NUMBERS}( |\Z))+\Z",
        required=False,
        max_length=2000,
        error_messages={"invalid": "Write them as minesweeper/5x5:1,2,3."},
    )

    def clean_cards(self) -> dict[str, list[int]]:
        groups = (group.split(":") for group in self.cleaned_data["cards"].split())
        return {slug: list(map(int, numbers.split(","))) for slug, numbers in groups}
