from django import forms

LAST_NUMBER = 10**9


class StreamForm(forms.Form):
    """Where a page is, and how much it has heard."""

    section = forms.IntegerField(min_value=1, max_value=LAST_NUMBER)
    reach = forms.IntegerField(min_value=1, max_value=LAST_NUMBER, required=False)
    passing = forms.BooleanField(required=False)
    """Whether it shows only a few of the section's boards, and so is not counted as there."""
    playing = forms.IntegerField(min_value=1, max_value=LAST_NUMBER, required=False)
    after = forms.IntegerField(min_value=0, max_value=10**18, required=False)


class MapForm(forms.Form):
    section = forms.IntegerField(min_value=1, max_value=LAST_NUMBER, required=False)
    """The map closes in on it."""
    zoom = forms.IntegerField(min_value=0, required=False)
    """0 is the whole series. With a section, the default is as close as the map goes."""
