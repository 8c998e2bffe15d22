"""Who is given an answer, and who is remembered for having asked. See docs/researcher/api.md."""

from collections.abc import Sequence

from django import forms
from django.conf import settings
from django.http import HttpRequest

from gallery.catalogue.walls.browse import Card
from gallery.play.help import note_help
from gallery.play.models import HelpKind
from gallery.players.identity import ensure_player, player_of, throttle_player
from gallery.site.errors import valid


class SpoilersForm(forms.Form):
    spoilers = forms.ChoiceField(
        choices=[("0", "No"), ("1", "Yes")],
        required=False,
        error_messages={"invalid_choice": "“%(value)s” is neither 1 nor 0."},
    )


def asks_for_spoilers(request: HttpRequest) -> bool:
    return bool(valid(SpoilersForm(request.GET)).cleaned_data["spoilers"] == "1")


def reveal(request: HttpRequest, cards: Sequence[Card]) -> list[bool]:
    """Whether each puzzle's answer may be given. Asking for one that is unsolved counts as help."""
    asked = asks_for_spoilers(request)
    given = [asked or card.solved for card in cards]
    if any(given):
        # An answer may not be stored, and then the caller solves the puzzle for it.
        throttle_player(request, "solver")
    if asked:
        note_answers(request, cards)
    return given


def note_answers(request: HttpRequest, cards: Sequence[Card]) -> None:
    """Remember that the asker was helped with those puzzles that they have not solved."""
    unsolved = [card.entry.address for card in cards if not card.solved]
    if unsolved and _can_be_remembered(request):
        throttle_player(request, "rows")
        note_help(ensure_player(request).pk, HelpKind.ANSWER, *unsolved)


def _can_be_remembered(request: HttpRequest) -> bool:
    """Whether this asker keeps cookies, so that the help can be noted.

    A script that drops its cookies would be a new guest, with new rows, at every request.
    """
    return bool(
        player_of(request)
        or request.user.is_authenticated
        or settings.CSRF_COOKIE_NAME in request.COOKIES
        # A browser opening a page sends the first over HTTPS, and the second over HTTP too.
        or request.headers.get("Sec-Fetch-Mode") == "navigate"
        or "Upgrade-Insecure-Requests" in request.headers
    )
