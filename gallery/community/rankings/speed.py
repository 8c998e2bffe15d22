"""The figures by which speed players judge a win."""

from typing import NamedTuple

from gallery.play.models import Attempt


class Speed(NamedTuple):
    three_bv: int
    """The board's 3BV, less one in a race, whose opening is given."""
    clicks: int
    no_flag: bool


def speed_of(win: Attempt) -> Speed | None:
    """Only a game that has flags has these."""
    racing = win.game.racing
    if not (racing and racing.flag):
        return None
    no_flag = all(move.action != racing.flag for move in win.logged())
    return Speed(racing.work_of(win.puzzle) - win.is_race, win.clicks, no_flag)


def stopwatch(milliseconds: int) -> str:
    """8.42 s or 2:05.30: races are closer than the tenths that a clock shows."""
    minutes, hundredths = divmod(milliseconds // 10, 6000)
    return f"{minutes}:{hundredths / 100:05.2f}" if minutes else f"{hundredths / 100:.2f} s"


def rate(three_bv: int, milliseconds: int) -> str:
    return f"{1000 * three_bv / milliseconds:.2f}"


def efficiency(three_bv: int, clicks: int) -> str:
    return f"{three_bv / clicks:.0%}"
