import json
from typing import Any

from django import forms

from gallery.play.referee import Gesture
from gallery.play.timing import PageClock
from solver.core.limits import MAX_SIDE
from solver.core.play import Move

MAX_BATCH = 200
"""Gestures."""
MAX_BATCH_MOVES = MAX_SIDE**2
"""One gesture may clear the largest board."""
SHAPE = 'Send a JSON list of [action, row, column], or of {"moves": such a list, "at": time}.'


class BatchForm(forms.Form):
    first = forms.IntegerField(min_value=0, max_value=10**9)
    """How many moves came before these."""
    moves = forms.CharField(max_length=(MAX_BATCH + MAX_BATCH_MOVES) * 40)
    clock = forms.IntegerField(min_value=0, required=False)
    paused = forms.BooleanField(required=False)

    def clean_moves(self) -> list[Gesture]:
        return _gestures(self.cleaned_data["moves"])

    @property
    def page_clock(self) -> PageClock | None:
        data = self.cleaned_data
        return None if data["clock"] is None else PageClock(data["clock"], data["paused"])


def _gestures(text: str) -> list[Gesture]:
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError):
        entries = None
    if not isinstance(entries, list):
        raise forms.ValidationError(SHAPE)
    if len(entries) > MAX_BATCH:
        raise forms.ValidationError(f"A batch is limited to {MAX_BATCH} moves.")
    gestures = [_gesture(entry) for entry in entries]
    if sum(len(gesture.moves) for gesture in gestures) > MAX_BATCH_MOVES:
        raise forms.ValidationError(f"A batch is limited to {MAX_BATCH_MOVES:,} cells.")
    return gestures


def _gesture(entry: Any) -> Gesture:
    if not isinstance(entry, dict):
        return Gesture([_move(entry)])
    moves, at = entry.get("moves"), entry.get("at")
    if not (isinstance(moves, list) and moves and (at is None or type(at) is int)):
        raise forms.ValidationError(SHAPE)
    return Gesture([_move(move) for move in moves], at)


def _move(entry: Any) -> Move:
    if not isinstance(entry, list) or [type(part) for part in entry] != [str, int, int]:
        raise forms.ValidationError(SHAPE)
    return Move(*entry)
