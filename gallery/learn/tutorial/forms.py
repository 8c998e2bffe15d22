from typing import Any

from django import forms

from gallery.learn.tutorial.tutorials import Tutorial
from solver.core.limits import Refusal


class ViewsForm(forms.Form):
    """The views that `Coach.turn` takes."""

    view = forms.CharField()
    before = forms.CharField(required=False)
    since = forms.CharField(required=False)

    def __init__(self, tutorial: Tutorial, data: Any) -> None:
        super().__init__(data)
        self.game, self.puzzle = tutorial.game, tutorial.puzzle

    def clean(self) -> None:
        for name, view in list(self.cleaned_data.items()):
            if view and not self._can_show(view):
                self.add_error(name, "This puzzle cannot look like that.")

    def _can_show(self, view: str) -> bool:
        if len(view) != self.puzzle.size.area or not set(view) <= self.game.rules.legend.keys():
            return False
        try:
            self.game.rules.check_view(self.puzzle, view)
        except Refusal:
            return False
        # Play can add to the start, and never cover what that showed.
        start, blank = self.game.rules.start(self.puzzle), self.game.rules.blank(self.puzzle)
        return all(
            given in (now, none) for given, now, none in zip(start, view, blank, strict=True)
        )
