"""Choosing a day's puzzle, once, and keeping it out of the catalogue until its day ends."""

import secrets
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from django.utils import timezone

from gallery.community.daily.models import Daily, today
from puzzles.identity import locate
from puzzles.stores import fingerprint
from solver.core.limits import Refusal
from solver.core.profile import Grade
from solver.game import AnyPuzzle, Game
from solver.games import GAMES
from solver.generation.recipe import Recipe, Shape
from solver.generation.streams import generated

# Monday to Sunday. A game that is not listed has a daily puzzle only when one is scheduled.
WEEK = {
    "minesweeper": [
        ("9x9-10", Grade.EASY),
        ("9x9-10", Grade.MEDIUM),
        ("16x16-40", Grade.MEDIUM),
        ("16x16-40", Grade.HARD),
        ("30x16-99", Grade.HARD),
        ("30x16-99", Grade.EVIL),
        ("30x20-130", Grade.EVIL),
    ],
    "nonogram": [
        ("8x8", Grade.EASY),
        ("10x10", Grade.EASY),
        ("10x10", Grade.MEDIUM),
        ("15x15", Grade.MEDIUM),
        ("15x15", Grade.HARD),
        ("20x20", Grade.HARD),
        ("20x20", Grade.EVIL),
    ],
}
CANDIDATES = 100
LEAD = timedelta(minutes=5)


def daily_on(kind: str, day: date) -> Daily | None:
    """A game's puzzle of a day, which is chosen when it is first asked for.

    Nothing for a day to come, or for a past one on which nobody asked.
    """
    stored = Daily.objects.begun().filter(kind=kind, day=day).select_related("curation").first()
    return _choose(kind, day) if not stored and day == today() and kind in WEEK else stored


def choose_ahead() -> None:
    """Choose today's puzzles, and tomorrow's just before midnight, so that no request has to."""
    for day in {today(), (timezone.now() + LEAD).date()}:
        for kind in WEEK:
            if not Daily.objects.filter(kind=kind, day=day).exists():
                _choose(kind, day)


def _choose(kind: str, day: date) -> Daily:
    shape, grade = WEEK[kind][day.weekday()]
    game = GAMES[kind]
    for _ in range(CANDIDATES):
        # A seed that followed from the date would let anyone with the source work ahead.
        [vetted] = generated(game, Recipe(Shape.parse(shape), grade), secrets.randbits(63), 1)
        if not is_known(game, game.read(vetted.record)):
            chosen = {"record": vetted.record, "code": vetted.profile.code}
            return Daily.objects.get_or_create(kind=kind, day=day, defaults=chosen)[0]
    raise Refusal(f"{CANDIDATES} {shape} puzzles in a row were known already")


def is_known(game: Game[Any], puzzle: AnyPuzzle) -> bool:
    """Whether a puzzle is in the catalogue, or has a day already."""
    dailies = Daily.objects.filter(curation__fingerprint=fingerprint(puzzle))
    return locate(game, puzzle) is not None or dailies.exists()


def keep_secret(fingerprints: Sequence[str], **kwargs: object) -> None:
    if daily := Daily.objects.unended().filter(curation__fingerprint__in=fingerprints).first():
        raise Refusal(f"one of the puzzles is the {daily}, and must wait until that day ends")
