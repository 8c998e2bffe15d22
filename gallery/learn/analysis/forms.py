"""A position as text: in the form, and in a link."""

import re
from io import BytesIO
from itertools import islice

from django import forms
from django.urls import reverse

from puzzles.formats import Fault, read_positions
from solver.minesweeper.position import Position

MAX_TEXT = 50_000
MAX_LINK = 2_000
LINKED = re.compile(r"[0-9]+x[0-9]+x[0-9]+(\.\w+)+")
"""In a link, full stops stand for the line breaks."""


class PositionForm(forms.Form):
    position = forms.CharField(
        max_length=MAX_TEXT,
        widget=forms.Textarea({"rows": 9, "spellcheck": "false", "autocomplete": "off"}),
        help_text=(
            "The .mine format: a line of WIDTHxHEIGHTxMINES, then a line for each row, with 0 to 8 "
            "for a number, H for a covered cell and F for a flag."
        ),
        error_messages={"required": "Paste a position first."},
    )

    def clean_position(self) -> Position:
        stream = BytesIO(self.cleaned_data["position"].encode())
        found, *others = islice(read_positions(stream, "The position"), 2)
        if isinstance(found, Fault):
            raise forms.ValidationError(f"{found}.")
        if others:
            raise forms.ValidationError("There is more than one position here. Paste just one.")
        return found.position


def link_to(position: Position) -> str | None:
    """The link that shares a position.

    None where it would be too long for every browser and proxy to carry.
    """
    lines = [f"{position.size}x{position.mines}", *position.size.rows(position.view)]
    link = f"{reverse('analyse')}?position={'.'.join(lines)}"
    return link if len(link) <= MAX_LINK else None


def unlinked(text: str) -> str:
    return text.replace(".", "\n") if LINKED.fullmatch(text) else text
