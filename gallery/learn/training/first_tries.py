"""Rating a player by their first try at a puzzle of the catalogue."""

from gallery.learn.ratings.results import Result, rate
from gallery.learn.ratings.topics import chief_topic, topics_named
from gallery.learn.training import revising
from gallery.play.models import Attempt
from gallery.progress.pace import is_hasty
from puzzles.catalogue import Shelf


def rate_first_try(attempt: Attempt, **kwargs: object) -> None:
    """Only a pure win counts as a win, or a nonogram could never be failed."""
    if attempt.ordinal > 1 or attempt.helped or not attempt.review.get("judged", True):
        return
    series, number, game = attempt.series, attempt.number, attempt.game
    if series is None or number is None:
        return
    [entry] = Shelf(series).entries([number])
    if attempt.pure:
        patterns = (tag.slug for tag in entry.patterns)
        topics = topics_named(game, (tag.slug for tag in entry.techniques), patterns)
    else:
        missed = attempt.review.get("missed") or {}
        topics = topics_named(game, [missed.get("technique", "")], missed.get("patterns", ()))
        if topic := chief_topic(game, missed):
            revising.note_miss(attempt.player_id, game.slug, topic)
    result = Result(
        game.slug, series.slug, entry.difficulty, attempt.pure, topics, is_hasty(attempt)
    )
    rate(attempt.player_id, result)
