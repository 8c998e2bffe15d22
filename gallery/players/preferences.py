"""The settings that a player chooses. A device keeps them, and so does its player's row."""

from typing import Any

from django import forms
from django.db import transaction

from gallery.players.identity import hold
from gallery.players.models import Player

THEMES = {"system": "System", "light": "Light", "dark": "Dark"}
LONG_PRESSES = {250: "Quick", 400: "Normal", 700: "Slow"}
"""In milliseconds."""
GROUPS = {
    "Look": ("theme", "timer", "coordinates", "symbols"),
    "Play": ("goOn", "longPress", "sound", "vibration"),
    "Minesweeper": ("chording", "holdReveals"),
    "Nonograms": ("autoCross", "warnOfLines"),
}


def _switch(label: str, help_text: str = "", *, on: bool = False) -> forms.BooleanField:
    widget = forms.CheckboxInput({"role": "switch"})
    return forms.BooleanField(
        label=label, help_text=help_text, initial=on, required=False, widget=widget
    )


FIELDS: dict[str, forms.Field] = {
    "theme": forms.ChoiceField(
        label="Theme", choices=THEMES, initial="system", widget=forms.RadioSelect
    ),
    "timer": _switch("Show the timer", "Your time is kept either way.", on=True),
    "coordinates": _switch("Show coordinates", "A hint always shows them.", on=True),
    "symbols": _switch("Symbols on colours", "Tells a colour nonogram’s colours apart by shape."),
    "goOn": _switch("Go on after a win", "A wall moves to its next puzzle by itself.", on=True),
    "longPress": forms.TypedChoiceField(
        label="Long press", choices=LONG_PRESSES, coerce=int, initial=400, widget=forms.RadioSelect
    ),
    "sound": _switch("Sound"),
    "vibration": _switch("Vibration", "On devices whose browser can vibrate."),
    "chording": _switch(
        "Chording", "Press a number that has all its flags to reveal the rest around it.", on=True
    ),
    "holdReveals": _switch("With the Flag tool, a long press reveals"),
    "autoCross": _switch("Cross out the rest of a finished line", on=True),
    "warnOfLines": _switch("Warn of a line that cannot fit its clue"),
}
"""By the names that scripts read them under."""
DEFAULTS = {name: field.initial for name, field in FIELDS.items()}


class SettingsForm(forms.Form):
    """It has only the fields that were sent, so one device never undoes what another chose."""

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, auto_id="setting-%s")
        self.fields = {name: one for name, one in FIELDS.items() if data is None or name in data}

    def groups(self) -> dict[str, list[forms.BoundField]]:
        return {heading: [self[name] for name in names] for heading, names in GROUPS.items()}

    @transaction.atomic
    def save(self, player: Player) -> None:
        hold(player.pk)
        player.refresh_from_db(fields=["settings"])
        player.settings |= self.cleaned_data
        player.save(update_fields=["settings"])
