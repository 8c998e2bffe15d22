"""Whether a person could have played so fast. The rule is the same for every game."""

from datetime import timedelta

from gallery.play.models import Attempt

STROKES_A_SECOND = 15
LEAST_GAP = timedelta(milliseconds=500)
"""Between two solves: the time to call up a board, see it and click."""


def strokes(attempt: Attempt) -> int:
    """Clicks and drags. Moves that arrive together and lie in one line may be a single drag."""
    count, lines = 0, set[tuple[str, int, int]]()
    for _, row, column, moment in attempt.log:
        through = {("row", row, moment), ("column", column, moment)}
        lines &= through
        if not lines:
            count, lines = count + 1, through
    return count


def is_hasty(attempt: Attempt) -> bool:
    # The stroke that starts the clock takes no time.
    timed = strokes(attempt) - 1
    return attempt.elapsed * STROKES_A_SECOND < timed * 1000
