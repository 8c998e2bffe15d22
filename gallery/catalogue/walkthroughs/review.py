"""The review of a finished game: where its time went, and the moments worth a second look."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate, pairwise
from statistics import median
from typing import Any

from gallery.catalogue.walkthroughs.frames import Playback, changes_between, details_of
from gallery.learn.ratings.topics import chief_topic
from gallery.play.help import mark_of_step
from gallery.site.templatetags.words import clock
from solver.core.grid import Cell
from solver.core.limits import WEB_BUDGET, OutOfBudget
from solver.core.play import Hint, Slip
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
    """The one that was on offer, or the reason why a move lost."""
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
    cells: Sequence[Cell] = ()
    """Where a slip was made."""

    @property
    def is_pause(self) -> bool:
        return not self.cells

    @property
    def drill(self) -> str:
        """The query for drills like its step."""
        topic = chief_topic(self.game, asdict(self.step)) if self.step else None
        return str(topic or "")


class GameReview:
    """Its slips and pauses share one web budget, and a loss has its own.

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
        self._ends = list(accumulate(frame["count"] for frame in playback.frames[1:-1]))
        moments = [*self._loss(), *self._slips(), *self._pauses()]
        self.moments = sorted(moments, key=lambda moment: moment.rank)

    def _withheld(self, step: Hint | None) -> str:
        mark = mark_of_step(step) if step else ""
        return "" if self._seen is None or mark in self._seen else mark

    def _loss(self) -> Iterator[Moment]:
        """The move that lost, and then what could have been played."""
        explain = self._game.explaining.loss
        if loss := explain and explain(self._puzzle, self._played, WEB_BUDGET):
            slip = loss.slip
            yield self._moment(slip, loss.why, (-1, 0), loss.cells)
            if instead := slip.instead:
                remark = "A cell was provably safe." if instead.moves else instead.look
                better = slip._replace(title="What you could have played", remark=remark)
                yield self._moment(better, instead, (-1, 1), loss.cells)

    def _slips(self) -> Iterator[Moment]:
        slips = self._game.explaining.slips(self._puzzle, self._played, SLIPS_BUDGET)
        found: list[Slip] = []
        try:
            found.extend(slips)
        except OutOfBudget:
            self.is_cut_short = True
        self.slips_left_out = max(0, len(found) - MOST_SLIPS)
        for slip in sorted(found, key=lambda slip: (-slip.gravity, -slip.move))[:MOST_SLIPS]:
            rank = (0 if slip.gravity else 2, -slip.gravity)
            yield self._moment(slip, slip.instead, rank, [self._played.moves[slip.move][1:]])

    def _moment(
        self, slip: Slip, step: Hint | None, rank: tuple[int, float], cells: Sequence[Cell]
    ) -> Moment:
        frame = bisect_right(self._ends, slip.move)
        at = self._times[frame + 1]
        changes = tuple(changes_between(self._playback.view_at(frame), slip.view))
        words, withheld = (slip.title, slip.remark), self._withheld(step)
        return Moment(self._game, *words, step, frame, at, at, rank, withheld, changes, cells)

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
            | {"remark": moment.remark, "reason": (), "at": moment.ended, "slips": moment.cells}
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
