"""What the stepper shows. A frame holds only the cells that changed since the one before."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

import numpy as np

from gallery.play.models import Attempt
from gallery.site.templatetags.words import clock
from solver.core.grid import cell_name
from solver.core.limits import WEB_BUDGET, OutOfBudget
from solver.core.phrases import capitalised, listed
from solver.core.play import Hint, Move, Outcome, View
from solver.game import Game

MAX_CHARACTERS = 1_000_000
"""Of reasons in one walkthrough, with their pencil marks."""
MARK_CHARACTERS = 16
MOST_NAMED = 3
"""Of the cells of one gesture."""

BEGINNING = "This is all that you are given. Each step marks its clues and rings what they prove."
ENDING = "Every move followed from the clues, and none was a guess."
CUT_SHORT = (
    "The rest of this proof is past the site’s limit of work or length for one page. "
    "Hints will take you on from any point."
)


class Playback:
    def __init__(self, view: View) -> None:
        self.first_view = self._view = view
        self.frames: list[dict[str, Any]] = []

    def add(self, view: View, title: str, reason: Sequence[str] = (), **details: object) -> None:
        changes = changes_between(self._view, view)
        self.frames.append({"changes": changes, "title": title, "reason": reason, **details})
        self._view = view

    def view_at(self, place: int) -> View:
        cells = list(self.first_view)
        for frame in self.frames[: place + 1]:
            for index, shows in frame["changes"]:
                cells[index] = shows
        return "".join(cells)


def changes_between(before: View, after: View) -> list[tuple[int, str]]:
    old, new = (np.frombuffer(view.encode("utf-32-le"), np.uint32) for view in (before, after))
    return [(index, after[index]) for index in np.flatnonzero(old != new).tolist()]


def walkthrough_of(game: Game[Any], puzzle: Any) -> Playback:
    """The frames of a puzzle's proof.

    A step's frame shows the board before its moves, which is what its reason speaks of.
    """
    certificate = game.engine.certify(puzzle, WEB_BUDGET).certificate
    view, characters = game.rules.start(puzzle), 0
    playback = Playback(view)
    playback.add(view, "The start", [BEGINNING])
    try:
        for number, hint in enumerate(
            game.explaining.walkthrough(puzzle, certificate, WEB_BUDGET), 1
        ):
            characters += sum(map(len, hint.reason))
            characters += MARK_CHARACTERS * sum(len(link.marks) for link in hint.links)
            if characters > MAX_CHARACTERS:
                break
            title = f"Step {number:,} of {len(certificate):,}"
            playback.add(view, title, **details_of(hint))
            for move in hint.moves:
                view = game.rules.apply(puzzle, view, move)
    except OutOfBudget:
        pass  # The last frame says so.
    if game.rules.outcome(puzzle, view) == Outcome.WON:
        playback.add(game.rules.solution(puzzle), "Solved", [ENDING])
    else:
        playback.add(view, "Cut short", [CUT_SHORT])
    return playback


def details_of(hint: Hint) -> dict[str, Any]:
    """What the stepper shows of a step."""
    fields = ("reason", "technique", "patterns", "clues", "cells", "moves", "links")
    return {name: getattr(hint, name) for name in fields}


def replay_of(attempt: Attempt) -> Playback:
    """A frame for each click, drag or key, which shows the board after it.

    Free play keeps only its last layout. That agrees with every number that was revealed on the
    way, so it gives the same views as the layouts before it did.
    """
    view = attempt.first_view
    playback = Playback(view)
    playback.add(view, "The start", at=0)
    gestures = _gestures(attempt)
    for number, (at, moves) in enumerate(gestures, 1):
        for move in moves:
            view = attempt.game.rules.apply(attempt.puzzle, view, move)
        title = f"Move {number:,} of {len(gestures):,}"
        told = f"{_told(attempt, moves)}, at {clock(at)}."
        playback.add(
            view, title, [told], cells=[move[1:] for move in moves], at=at, count=len(moves)
        )
    review: Any = attempt.review
    remarks = [remark] if (remark := review.get("remark")) else []
    verdict, within = ("Solved", "in") if attempt.outcome == Outcome.WON else ("Lost", "after")
    title = verdict if attempt.clock_jumped else f"{verdict} {within} {clock(attempt.elapsed)}"
    playback.add(attempt.view, title, remarks, at=attempt.elapsed)
    return playback


def _gestures(attempt: Attempt) -> list[tuple[int, list[Move]]]:
    """The moves of each gesture, after their time.

    They share that time in the log. Where separate clicks do too, every move stands alone.
    """
    log = attempt.logged()
    groups = [list(group) for _, group in groupby(log, key=attrgetter("at"))]
    if len(groups) < attempt.clicks:
        groups = [[logged] for logged in log]
    return [(group[0].at, [Move(*logged[:3]) for logged in group]) for group in groups]


def _told(attempt: Attempt, moves: list[Move]) -> str:
    """`Fill A1`, or `Fill 5 cells and cross 2 cells`."""
    cells = defaultdict(list)
    for action, row, column in moves:
        cells[attempt.game.rules.phrase(attempt.puzzle, action)].append(cell_name(row, column))
    return capitalised(
        listed(
            words.format(listed(names) if len(names) <= MOST_NAMED else f"{len(names):,} cells")
            for words, names in cells.items()
        )
    )
