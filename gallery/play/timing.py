"""When a move was made. A page's clock is believed only as far as the server's allows."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.core import signing
from django.utils import timezone

from gallery.play.models import MILLISECOND, Attempt, between

SLOWEST_REQUEST = timedelta(seconds=30)
DRIFT = timedelta(seconds=2)
"""How far the clocks of two servers may differ."""


class PageClock(NamedTuple):
    """A page's clock at the moment when it sent a batch."""

    milliseconds: int
    paused: bool = False
    jumped: bool = False
    """Whether the device's date was set back while the clock ran."""


def stamp(subject: str) -> str:
    """Proof of when a board was shown, for a page that has no attempt yet to say so."""
    return signing.Signer(salt=f"shown {subject}").sign(timezone.now().isoformat())


def shown_at(subject: str, stamped: str) -> datetime | None:
    try:
        return datetime.fromisoformat(signing.Signer(salt=f"shown {subject}").unsign(stamped))
    except signing.BadSignature:
        return None


def moment_of(attempt: Attempt, claimed: int | None, earliest: int, now: datetime) -> int:
    """A moment on the game's clock: not before the last move, nor later than there was time for."""
    if claimed is None or attempt.started_at is None:
        return max(earliest, between(attempt.started_at, attempt.paused_at or now))
    since = attempt.started_at if attempt.ranked else attempt.created_at
    return max(earliest, min(claimed, between(since, now)))


def has_jumped(attempt: Attempt, clock: PageClock | None, now: datetime) -> bool:
    """Whether the clock that times a game has been set since it began.

    A ranked game goes by the server's clock alone, so its device's does not matter.
    """
    if attempt.ranked:
        return now + DRIFT < max(attempt.moved_at, attempt.started_at or now)
    longest = between(attempt.created_at - SLOWEST_REQUEST, now)
    return clock is not None and (clock.jumped or clock.milliseconds > longest)


def played_at(attempt: Attempt, last_moment: int, ago: int, now: datetime) -> datetime:
    """When an open game's last move was made: as long ago as its page says, if there was time."""
    earliest = max(attempt.moved_at, attempt.created_at + last_moment * MILLISECOND)
    return now - min(ago, between(earliest, now)) * MILLISECOND


def set_clock(attempt: Attempt, clock: PageClock | None, earliest: int, now: datetime) -> None:
    """Make an unranked game's clock agree with its page's, which knows of pauses and lost time."""
    if attempt.ranked or attempt.started_at is None:
        return
    reading = moment_of(attempt, clock.milliseconds if clock else None, earliest, now)
    attempt.started_at = now - reading * MILLISECOND
    attempt.paused_at = now if clock and clock.paused and not attempt.is_over else None
