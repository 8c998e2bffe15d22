"""The review of a finished game: where its time went, and the moments worth a second look."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import accumulate, pairwise
from statistics import median
from typing import Any

from gallery.catalogue.walkthroughs.frames import Playback, changes_between, details_of
from gallery.learn.ratings.topics import chief_topic
from gallery.play.help import mark_of
from gallery.site.templatetags.words import clock
from solver.core.limits import WEB_BUDGET, OutOfBudget
from solver.core.play import Hint, Move, Slip
from solver.game import Game, Played

MOST_SLIPS = 12
MOST_PAUSES = 3
SHORTEST_PAUSE = 2_000
"""In milliseconds. A pause must also be twice the game's usual time between moves."""
SLIPS_BUDGET = WEB_BUDGET // 2
PAUSE_BUDGET = (WEB_BUDGET - SLIPS_BUDGET) // MOST_PAUSES
CHART_WIDTH, CHART_HEIGHT = 300, 40

NO_STEP = "Nothing could be proved from here."
TOO_INTRICATE = "This position is too intricate to explain within the site’s work limit."


@dataclass(frozen=True)
class Moment:
    """A position that the review marks."""

    game: Game[Any]
    title: str
    remark: str
    step: Hint | None
    """The one that was on offer."""
    frame: int
    """The replay's frame that shows the board as it was."""
    began: int
    ended: int
    """On the game's clock. A pause lasts from one to the other, and a slip takes no time."""
    rank: tuple[int, float]
    """The least is shown first."""
    withheld: str
    """The mark of its step, if the player has yet to accept that as help."""
    changes: tuple[tuple[int, str], ...] = ()
    """To the frame's board, for a slip in the middle of a drag."""
    move: Move | None = None

    @property
    def is_pause(self) -> bool:
        return self.move is None

    @property
    def drill(self) -> str:
        """The query for drills like its step."""
        topic = chief_topic(self.game, asdict(self.step)) if self.step else None
        return str(topic or "")


class GameReview:
    """All its solving shares one web budget.

    It gives away only the steps whose marks are in `seen`, or all of them if that is None.
    """

    def __init__(
        self,
        game: Game[Any],
        puzzle: Any,
        played: Played,
        playback: Playback,
        *,
        seen: frozenset[str] | None,
    ) -> None:
        self._game, self._puzzle, self._played = game, puzzle, played
        self._playback, self._seen = playback, seen
        self._times = [frame["at"] for frame in playback.frames[:-1]]
        self.duration = max(round(played.seconds * 1000), self._times[-1])
        self.is_cut_short, self.slips_left_out = False, 0
        self.moments = sorted([*self._slips(), *self._pauses()], key=lambda moment: moment.rank)

    def _withheld(self, step: Hint | None) -> str:
        mark = mark_of(step.moves) if step else ""
        return "" if self._seen is None or mark in self._seen else mark

    def _slips(self) -> Iterator[Moment]:
        slips = self._game.explaining.slips(self._puzzle, self._played, SLIPS_BUDGET)
        found: list[Slip] = []
        try:
            found.extend(slips)
        except OutOfBudget:
            self.is_cut_short = True
        self.slips_left_out = max(0, len(found) - MOST_SLIPS)
        ends = list(accumulate(frame["count"] for frame in self._playback.frames[1:-1]))
        # The last comes first among equals, since it may be the one that lost.
        for slip in sorted(found, key=lambda slip: (-slip.gravity, -slip.move))[:MOST_SLIPS]:
            frame = bisect_right(ends, slip.move)
            at = self._times[frame + 1]
            changes = tuple(changes_between(self._playback.view_at(frame), slip.view))
            rank = (0 if slip.gravity else 2, -slip.gravity)
            move = self._played.moves[slip.move]
            yield Moment(
                self._game,
                slip.title,
                slip.remark,
                slip.instead,
                frame,
                at,
                at,
                rank,
                self._withheld(slip.instead),
                changes,
                move,
            )

    def _pauses(self) -> Iterator[Moment]:
        explaining = self._game.explaining
        gaps = [ended - began for began, ended in pairwise(self._times)]
        # A short game has no usual pace but that of its other moves.
        others = sorted(gaps)[:-1]
        least = max(SHORTEST_PAUSE, 2 * median(others) if others else 0)
        long = (frame for frame, gap in enumerate(gaps) if gap >= least)
        for frame in sorted(long, key=lambda frame: -gaps[frame])[:MOST_PAUSES]:
            view = self._playback.view_at(frame)
            try:
                step = (explaining.step_on_offer or explaining.hint)(
                    self._puzzle, view, PAUSE_BUDGET
                )
                offer = "This was on offer." if step else NO_STEP
            except OutOfBudget:
                step, offer = None, TOO_INTRICATE
            gap, (began, ended) = clock(gaps[frame]), self._times[frame : frame + 2]
            remark = f"You stopped here for {gap}, {gaps[frame] / self.duration:.0%} of the game."
            if not self._withheld(step):
                remark += f" {offer}"
            yield Moment(
                self._game,
                f"Pause of {gap}",
                remark,
                step,
                frame,
                began,
                ended,
                (1, -gaps[frame]),
                self._withheld(step),
            )

    @property
    def frames(self) -> list[dict[str, Any]]:
        """What the stepper shows for each moment."""
        return [
            {"frame": moment.frame, "changes": moment.changes, "title": moment.title}
            | {"remark": moment.remark, "reason": (), "at": moment.ended, "slip": moment.move}
            | (details_of(moment.step) if moment.step and not moment.withheld else {})
            for moment in self.moments
        ]

    @property
    def outline(self) -> str:
        """An SVG path of how much of the board had changed by each time. A pause is flat."""
        first, changed, counts = self._playback.first_view, set[int](), []
        for frame in self._playback.frames[:-1]:
            for index, shows in frame["changes"]:
                (changed.discard if shows == first[index] else changed.add)(index)
            counts.append(len(changed))
        most = max(*counts, 1)
        heights = {
            round(CHART_WIDTH * at / self.duration): round(CHART_HEIGHT * (1 - count / most), 1)
            for at, count in zip(self._times, counts, strict=True)
        }
        steps = "".join(f"H{across}V{down:g}" for across, down in heights.items())
        return f"M0 {CHART_HEIGHT}{steps}H{CHART_WIDTH}V{CHART_HEIGHT}Z"
