import json

from django import forms

from solver.play import Move

MAX_BATCH = 200


class BatchForm(forms.Form):
    first = forms.IntegerField(min_value=0, max_value=10**9)
    """How many moves came before these."""
    moves = forms.CharField(max_length=MAX_BATCH * 40)

    def clean_moves(self) -> list[Move]:
        try:
            entries = json.loads(self.cleaned_data["moves"])
        except (ValueError, RecursionError):
            entries = None
        if not isinstance(entries, list) or not all(map(_is_move, entries)):
            raise forms.ValidationError("Send a JSON list of [action, row, column].")
        if len(entries) > MAX_BATCH:
            raise forms.ValidationError(f"A batch is limited to {MAX_BATCH} moves.")
        return [Move(*entry) for entry in entries]


def _is_move(entry: object) -> bool:
    return isinstance(entry, list) and [type(part) for part in entry] == [str, int, int]
