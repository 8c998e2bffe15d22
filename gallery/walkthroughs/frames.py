"""What the stepper shows. A frame holds only the cells that changed since the one before."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gallery.play.models import Attempt
from gallery.templatetags.words import clock
from solver.game import Game
from solver.grid import cell_name
from solver.limits import WEB_BUDGET, OutOfBudget
from solver.play import Outcome, View

MAX_CHARACTERS = 1_000_000
"""Of reasons in one walkthrough."""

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
        before, after = (np.frombuffer(one.encode(), np.uint8) for one in (self._view, view))
        changes = [(index, view[index]) for index in np.flatnonzero(before != after).tolist()]
        self.frames.append({"changes": changes, "title": title, "reason": reason, **details})
        self._view = view


def walkthrough_of(game: Game[Any], puzzle: Any) -> Playback:
    """A step's frame shows the board before its moves, which is what its reason speaks of."""
    certificate = game.certify(puzzle, WEB_BUDGET).certificate
    view, characters = game.start(puzzle), 0
    playback = Playback(view)
    playback.add(view, "The start", [BEGINNING])
    try:
        for number, hint in enumerate(game.walkthrough(puzzle, certificate), 1):
            characters += sum(map(len, hint.reason))
            if characters > MAX_CHARACTERS:
                break
            title = f"Step {number:,} of {len(certificate):,}"
            marks: dict[str, Any] = {"clues": hint.clues, "cells": hint.cells, "moves": hint.moves}
            if hint.links:
                marks["links"] = hint.links
            playback.add(view, title, hint.reason, technique=hint.technique, **marks)
            for move in hint.moves:
                view = game.apply(puzzle, view, move)
    except OutOfBudget:
        pass  # The last frame says so.
    if game.outcome(puzzle, view) == Outcome.WON:
        playback.add(game.solution(puzzle), "Solved", [ENDING])
    else:
        playback.add(view, "Cut short", [CUT_SHORT])
    return playback


def replay_of(attempt: Attempt) -> Playback:
    """A move's frame shows the board after it.

    Free play keeps only its last layout. That agrees with every number that was revealed on the
    way, so it gives the same views as the layouts before it did.
    """
    view = attempt.first_view
    playback = Playback(view)
    playback.add(view, "The start", at=0)
    for number, (move, (*_, at)) in enumerate(zip(attempt.moves, attempt.log, strict=True), 1):
        view = attempt.game.apply(attempt.puzzle, view, move)
        title = f"Move {number:,} of {attempt.move_count:,}"
        told = f"{move.action.capitalize()} {cell_name(move.row, move.column)}, at {clock(at)}."
        playback.add(view, title, [told], cells=[(move.row, move.column)], at=at)
    remarks = [remark] if (remark := attempt.review.get("remark")) else []
    verdict = "Solved in" if attempt.outcome == Outcome.WON else "Lost after"
    playback.add(attempt.view, f"{verdict} {clock(attempt.elapsed)}", remarks, at=attempt.elapsed)
    return playback
