"""Stopping the games that are open on a daily or a link when its puzzle is hidden."""

from gallery.play.models import Attempt
from gallery.site.errors import Problem
from puzzles.identity import is_withdrawn

WITHDRAWN = "This puzzle has been withdrawn."


def is_stopped(attempt: Attempt) -> bool:
    """Games in the catalogue have an address, and are left out by `is_hidden` instead."""
    is_unlisted = attempt.subject.startswith(("daily/", "make/"))
    return is_unlisted and is_withdrawn(attempt.game, attempt.puzzle)


def refuse_stopped(attempt: Attempt, **kwargs: object) -> None:
    if is_stopped(attempt):
        raise Problem(WITHDRAWN, 404)
