import json
from typing import Any

from django import forms

from gallery.play.deliveries import Sent
from gallery.play.referee import MAX_MOVES, Gesture
from gallery.play.timing import PageClock
from solver.core.limits import MAX_SIDE
from solver.core.play import Move

MAX_BATCH = 200
"""Gestures."""
MAX_BATCH_MOVES = MAX_SIDE**2
"""One gesture may clear the largest board."""
MAX_GAMES = 20
"""In one delivery."""
MAX_RUN = 50
SHAPE = 'Send a JSON list of [action, row, column], or of {"moves": such a list, "at": time}.'


class ListField(forms.Field):
    """A list, or its JSON. It may be empty, but not missing."""

    empty_values = (None,)

    def to_python(self, value: Any) -> list[Any]:
        try:
            value = json.loads(value) if isinstance(value, str) else value
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, list):
            raise forms.ValidationError(self.error_messages["invalid"])
        return value


class BatchForm(forms.Form):
    first = forms.IntegerField(min_value=0, max_value=10**9)
    """How many moves came before these."""
    moves = ListField(error_messages={"invalid": SHAPE})
    clock = forms.IntegerField(min_value=0, required=False)
    paused = forms.BooleanField(required=False)
    jumped = forms.BooleanField(required=False)
    shown = forms.CharField(required=False)

    most_gestures, most_moves = MAX_BATCH, MAX_BATCH_MOVES

    def clean_moves(self) -> list[Gesture]:
        if len(self.cleaned_data["moves"]) > self.most_gestures:
            raise forms.ValidationError(f"A batch is limited to {self.most_gestures:,} moves.")
        gestures = [_gesture(entry) for entry in self.cleaned_data["moves"]]
        if sum(len(gesture.moves) for gesture in gestures) > self.most_moves:
            raise forms.ValidationError(f"A batch is limited to {self.most_moves:,} cells.")
        return gestures

    @property
    def page_clock(self) -> PageClock | None:
        reading, *flags = (self.cleaned_data[name] for name in ("clock", "paused", "jumped"))
        return None if reading is None else PageClock(reading, *flags)


class GameForm(BatchForm):
    """One game of a delivery. It comes whole, since a finished game is never turned away."""

    id = forms.UUIDField()
    subject = forms.RegexField(r"\A[a-z0-9/-]+\Z", max_length=100)
    shown = forms.RegexField(r"\A[ -~]*\Z", required=False)
    ago = forms.IntegerField(min_value=0, max_value=10**13, required=False)
    spoiled = forms.BooleanField(required=False)
    goes_on = forms.BooleanField(required=False)
    """Whether its page goes on after a win, and so has no use for the result."""

    most_gestures = most_moves = MAX_MOVES

    @property
    def sent(self) -> Sent:
        data = self.cleaned_data
        batch = data["first"], data["moves"], self.page_clock
        before = data["ago"] or 0, data["shown"], data["spoiled"]
        return Sent(data["id"], data["subject"], *batch, *before)


class DeliveryForm(forms.Form):
    games = ListField(error_messages={"invalid": "Send a JSON list of games."})
    account = forms.CharField(required=False)
    """Whose they are, if they were played signed in."""
    beacon = forms.BooleanField(required=False)
    """Whether its page has gone, and so will never see the answer."""

    def clean_games(self) -> list[GameForm]:
        games = self.cleaned_data["games"]
        if len(games) > MAX_GAMES or not all(isinstance(game, dict) for game in games):
            raise forms.ValidationError(f"Send at most {MAX_GAMES} games, each a JSON object.")
        return [GameForm(game) for game in games]


class RunForm(forms.Form):
    ahead = forms.IntegerField(min_value=1, max_value=MAX_RUN, required=False)
    """Asks for so many of the puzzles that a link leads to, one after another."""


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
