from django import forms

from gallery.catalogue.worksheets.booklet import MOST_PUZZLES
from gallery.catalogue.worksheets.layout import PAPERS, Paper


class PaperForm(forms.Form):
    paper = forms.ChoiceField(
        choices=[(slug, paper.name) for slug, paper in PAPERS.items()],
        required=False,
        error_messages={"invalid_choice": f"“%(value)s” is not one of {', '.join(PAPERS)}."},
    )

    @property
    def chosen_paper(self) -> Paper:
        return PAPERS[self.cleaned_data["paper"] or "a4"]


class BookletForm(PaperForm):
    """Which stretch of a wall or a collection to print, by position in it."""

    first = forms.IntegerField(min_value=1, max_value=10**9, required=False)
    count = forms.IntegerField(min_value=1, max_value=MOST_PUZZLES, required=False)
