from django import forms


class PlaceForm(forms.Form):
    """The row of a wall after which to go on. Rows are shown newest first."""

    before = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


class HistoryForm(forms.Form):
    OUTCOMES = [("", "All"), ("won", "Won"), ("lost", "Lost")]

    outcome = forms.ChoiceField(choices=OUTCOMES, required=False)
    before = forms.UUIDField(required=False)


class NamingForm(forms.Form):
    opted_out = forms.BooleanField(required=False)


class ForgetGuestForm(forms.Form):
    sure = forms.BooleanField(label="Yes, delete my record")
