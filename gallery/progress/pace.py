"""Whether a game has a time, and whether a person could have played so fast."""

from datetime import timedelta

from django.db.models import F, Q

from gallery.play.models import Attempt

STROKE_MILLISECONDS = 70
"""The least time for a click, or for beginning a drag."""
CELL_MILLISECONDS = 30
"""The least time for each further cell of a drag."""
LEAST_GAP = timedelta(milliseconds=500)
"""Between two solves: the time to call up a board, see it and click."""
LEAST_TIME = 100
"""In milliseconds. Less than this would be shown as 0.0 s."""
TIMED = Q(milliseconds__gte=LEAST_TIME, clicks__gt=1, clock_jumped=False)
"""The attempts that `time_of` gives a time."""
PACED = Q(milliseconds__gte=STROKE_MILLISECONDS * (F("clicks") - 1))
"""The attempts that had time for their clicks. It is what a query can tell of `is_hasty`."""


def time_of(attempt: Attempt) -> int:
    """The milliseconds that an ended game took, or 0 if its clock measured nothing.

    The first gesture starts the clock, so a game of one has no time.
    """
    clock_ran = attempt.clicks > 1 and not attempt.clock_jumped
    return attempt.elapsed if clock_ran and attempt.elapsed >= LEAST_TIME else 0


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


def is_beside_another(win: Attempt) -> bool:
    """Whether its player won another puzzle at much the same moment, whichever arrived first."""
    ended = Attempt.objects.filter(player=win.player_id, milliseconds__isnull=False)
    near = ended.filter(
        moved_at__gt=win.moved_at - LEAST_GAP, moved_at__lt=win.moved_at + LEAST_GAP
    )
    return near.won().exclude(subject=win.subject).exists()
