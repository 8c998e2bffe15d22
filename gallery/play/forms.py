import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from django import forms

from gallery.play.referee import Gesture
from gallery.play.timing import PageClock
from gallery.site.errors import Problem
from puzzles.forms import complaint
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

    def clean_moves(self) -> list[Move]:
        return _moves_of(_gestures(self.cleaned_data["moves"]))


@dataclass(frozen=True)
class Batch:
    first: int
    gestures: list[Gesture]
    clock: PageClock | None

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> Self:
        """By the form's fields alone. Making a form at every move is dear, so it only complains."""
        try:
            first, moves, clock, paused = (
                field.clean(data.get(name)) for name, field in BatchForm.base_fields.items()
            )
            return cls(first, _gestures(moves), None if clock is None else PageClock(clock, paused))
        except forms.ValidationError as error:
            raise Problem(complaint(BatchForm(data))) from error

    @property
    def moves(self) -> list[Move]:
        return _moves_of(self.gestures)


def _moves_of(gestures: list[Gesture]) -> list[Move]:
    return [move for gesture in gestures for move in gesture.moves]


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
