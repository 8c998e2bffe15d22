"""Whether a person could have played so fast. The rule is the same for every game."""

from datetime import timedelta

from gallery.play.models import Attempt

STROKE_MILLISECONDS = 70
"""The least time for a click, or for beginning a drag."""
CELL_MILLISECONDS = 30
"""The least time for each further cell of a drag."""
LEAST_GAP = timedelta(milliseconds=500)
"""Between two solves: the time to call up a board, see it and click."""


def strokes(attempt: Attempt) -> list[int]:
    """The cells in each stroke. Moves of one moment that lie in a line may be one drag."""
    lengths, lines = [], set[tuple[str, int, int]]()
    for _, row, column, moment in attempt.logged():
        through = {("row", row, moment), ("column", column, moment)}
        lines &= through
        if not lines:
            lines = through
            lengths.append(0)
        lengths[-1] += 1
    return lengths


def is_hasty(attempt: Attempt) -> bool:
    # The stroke that starts the clock takes no time.
    timed = strokes(attempt)[1:]
    least = sum(STROKE_MILLISECONDS + (cells - 1) * CELL_MILLISECONDS for cells in timed)
    return attempt.elapsed < least
