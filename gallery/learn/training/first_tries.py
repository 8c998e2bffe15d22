"""Rating a player by how their first try at a puzzle of the catalogue goes.

It is settled by whichever comes first: its end, asking for help, or going on to another puzzle.
Only a pure win counts as a win, or a nonogram could never be failed.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from gallery.learn.ratings.results import Result, rate
from gallery.learn.ratings.topics import chief_topic, topics_named
from gallery.learn.training import revising
from gallery.play.help import help_had
from gallery.play.models import Attempt, HelpKind
from gallery.players.identity import hold
from gallery.progress.pace import is_hasty
from puzzles.catalogue import Entry, Shelf, find_series
from solver.core.play import Hint, Outcome

SOUGHT = (HelpKind.HINT, HelpKind.WALKTHROUGH)
"""The help that shows a player to be stuck. Any other only leaves the puzzle unrated."""


def rate_first_try(attempt: Attempt, **kwargs: object) -> None:
    if attempt.ordinal > 1 or attempt.helped or not attempt.review.get("judged", True):
        return
    if attempt.series is None or attempt.number is None:
        return
    [entry] = Shelf(attempt.series).entries([attempt.number])
    if attempt.pure:
        patterns = (tag.slug for tag in entry.patterns)
        topics = topics_named(entry.game, (tag.slug for tag in entry.techniques), patterns)
        result = _result(entry, won=True)._replace(topics=topics, hasty=is_hasty(attempt))
        rate(attempt.player_id, result)
    else:
        missed = attempt.review.get("missed") or {}
        _rate_miss(attempt.player_id, entry, missed, hasty=is_hasty(attempt))


def rate_asking(
    player_id: int, kind: HelpKind, puzzles: Sequence[str], hint: Hint | None, **kwargs: object
) -> None:
    for puzzle in puzzles if kind in SOUGHT else ():
        rate_stuck(player_id, puzzle, hint)


@transaction.atomic
def rate_stuck(player_id: int, puzzle: str, hint: Hint | None = None) -> None:
    """Count a puzzle as lost, unless its first try is already settled."""
    slug, _, number = puzzle.rpartition("/")
    series = find_series(slug) if number.isdecimal() else None
    if not (series and (entry := Shelf(series).entry(int(number)))):
        return
    hold(player_id)
    goes = Attempt.objects.filter(player=player_id, subject=entry.address)
    if not (help_had(player_id, entry.address) or goes.exclude(outcome=Outcome.PLAYING).exists()):
        _rate_miss(player_id, entry, vars(hint) if hint else {})


def _rate_miss(player_id: int, entry: Entry, step: Mapping[str, Any], hasty: bool = False) -> None:
    """`step` is the one that they did not find, if that is known."""
    game = entry.game
    topics = topics_named(game, [step.get("technique", "")], step.get("patterns", ()))
    if topic := chief_topic(game, step):
        revising.note_miss(player_id, game.slug, topic)
    rate(player_id, _result(entry, won=False)._replace(topics=topics, hasty=hasty))


def _result(entry: Entry, won: bool) -> Result:
    kind, group = entry.series.kind, entry.series.slug
    return Result(kind, group, entry.difficulty, won, puzzle=entry.address, needs=entry.techniques)
