from django import forms

from gallery.play.freeplay.choices import RULE_SETS, Choice
from solver.core.grid import Size
from solver.core.limits import MAX_SIDE, Refusal
from solver.minesweeper.freeplay import RuleSet, check_board


class RulesForm(forms.Form):
    rules = forms.TypedChoiceField(
        choices=[(tag.slug, tag.name) for tag in RULE_SETS.values()],
        required=False,
        empty_value=RuleSet.NO_GUESS,
        widget=forms.HiddenInput,
    )


class ChoiceForm(RulesForm):
    width = forms.IntegerField(min_value=1, max_value=MAX_SIDE, initial=20)
    height = forms.IntegerField(min_value=1, max_value=MAX_SIDE, initial=12)
    mines = forms.IntegerField(min_value=1, initial=45)

    def clean(self) -> None:
        if self.errors:
            return
        choice = self.choice
        try:
            check_board(choice.size, choice.mines, RuleSet(choice.rule_set.slug))
        except Refusal as refusal:
            raise forms.ValidationError(f"That cannot be dealt: {refusal}.") from refusal

    @property
    def choice(self) -> Choice:
        given = self.cleaned_data
        size = Size(given["width"], given["height"])
        return Choice(RULE_SETS[given["rules"]], size, given["mines"])
