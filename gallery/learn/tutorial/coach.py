"""What the coach says: a word on the last move, and then the next step with its reason.

It keeps nothing. The page tells it the view, the view before the last move, and the view at
which the present step was set, so that a step of several cells stays until it is finished.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.text import get_text_list

from gallery.learn.tutorial.tutorials import Control, Tutorial
from solver.core.grid import cell_name
from solver.core.limits import WEB_BUDGET
from solver.core.play import Hint, Move, Outcome, View


class Reaction(NamedTuple):
    right: bool
    words: str


STEP_DONE = Reaction(True, "Well done.")
STEP_BEGUN = Reaction(True, "Right. Keep going.")
ELSEWHERE = Reaction(True, "That is right too. If it was a guess, you never need one.")
MENDED = Reaction(True, "That is mended.")
UNPROVED = "Nothing on the board says so, and you only ever need to mark what is certain."


@dataclass(frozen=True)
class Turn:
    """What the coach says of one view."""

    tutorial: Tutorial
    view: View
    since: View
    """The view at which the step was set."""
    reaction: Reaction | None
    step: Hint | None
    """With only the moves that are left to make. There is none once the game is over."""

    @property
    def outcome(self) -> Outcome:
        return self.tutorial.game.rules.outcome(self.tutorial.puzzle, self.view)

    @property
    def is_first(self) -> bool:
        return self.view == self.tutorial.game.rules.start(self.tutorial.puzzle)

    @property
    def orders(self) -> list[Control]:
        """One for each kind of move in the step, with its cells named."""
        cells = defaultdict(list)
        for action, row, column in self.step.moves if self.step else ():
            cells[action].append(cell_name(row, column))
        controls = {action: self.tutorial.controls[action] for action in cells}
        return [
            control._replace(order=control.order.format(get_text_list(cells[action], "and")))
            for action, control in controls.items()
        ]

    @property
    def progress(self) -> float:
        """The share of the cells to settle that are settled rightly."""
        game, puzzle = self.tutorial.game, self.tutorial.puzzle
        left, all_ = (
            len(_changed(view, game.rules.solution(puzzle)))
            for view in (self.view, game.rules.start(puzzle))
        )
        return 1 if self.outcome == Outcome.WON else max(0, 1 - left / all_)


class Coach:
    def __init__(self, tutorial: Tutorial) -> None:
        self.tutorial, self.game, self.puzzle = tutorial, tutorial.game, tutorial.puzzle

    def turn(self, view: View, before: View = "", since: View = "") -> Turn:
        before, since = before or view, since or view
        outcome = self.game.rules.outcome(self.puzzle, view)
        if outcome == Outcome.WON:
            return Turn(self.tutorial, view, view, None, None)
        asked = None if self._mistakes(since) else self._hint(since)
        if outcome == Outcome.LOST:
            return Turn(self.tutorial, view, view, self._on_loss(before, view, asked), None)
        if mistakes := self._mistakes(view):
            return self._correction(view, mistakes)
        reaction = self._on_move(before, view, asked)
        if asked and (left := self._left_of(asked, view)) and self._keeps(since, view):
            return Turn(self.tutorial, view, since, reaction, replace(asked, moves=left))
        return Turn(self.tutorial, view, view, reaction, self._hint(view))

    def _on_move(self, before: View, view: View, asked: Hint | None) -> Reaction | None:
        if before == view or self.game.rules.outcome(self.puzzle, before) != Outcome.PLAYING:
            return None
        if self._mistakes(before):
            return MENDED
        if not self._keeps(before, view):
            return None
        if asked is None or self._left_of(asked, before) == self._left_of(asked, view):
            return ELSEWHERE
        return STEP_BEGUN if self._left_of(asked, view) else STEP_DONE

    def _on_loss(self, before: View, view: View, asked: Hint | None) -> Reaction:
        """The commonest slip is the right cell with the wrong button."""
        fatal = set(self._mistakes(view)) & set(_changed(before, view))
        for move in asked.moves if asked else ():
            if move.index_in(self.puzzle.size) in fatal:
                name = cell_name(move.row, move.column)
                words = f"The right cell, but the wrong move: the step was to {move.action} {name}."
                return Reaction(False, words)
        cells = (divmod(index, self.puzzle.size.width) for index in sorted(fatal))
        name = next((cell_name(*cell) for cell in cells), "That cell")
        return Reaction(False, f"{name} was not proved safe, and a guess can lose.")

    def _correction(self, view: View, mistakes: list[int]) -> Turn:
        """The solver's reason is given where one clue is enough to show the mistake."""
        cells = [divmod(index, self.puzzle.size.width) for index in mistakes]
        undo = tuple(Move(self.tutorial.undo, *cell) for cell in cells)
        hint = self._hint(view)
        told = [move[1:] for move in hint.moves if move[1:] in cells] if hint else []
        if hint and told and hint.technique is None and len(hint.clues) == 1:
            step, cell = replace(hint, moves=undo), told[0]
        else:
            step, cell = Hint("", None, (UNPROVED,), (), (), undo), cells[0]
        shown = self.game.rules.legend[view[mistakes[cells.index(cell)]]]
        reaction = Reaction(False, f"{cell_name(*cell)} should not be {shown}.")
        return Turn(self.tutorial, view, view, reaction, step)

    def _hint(self, view: View) -> Hint | None:
        return self.game.explaining.hint(self.puzzle, view, WEB_BUDGET)

    def _left_of(self, step: Hint, view: View) -> tuple[Move, ...]:
        return tuple(m for m in step.moves if self.game.rules.apply(self.puzzle, view, m) != view)

    def _mistakes(self, view: View) -> list[int]:
        marked = _changed(self.game.rules.start(self.puzzle), view)
        return sorted(set(marked) & set(_changed(self.game.rules.solution(self.puzzle), view)))

    def _keeps(self, earlier: View, view: View) -> bool:
        """Whether nothing that was settled in the earlier view has been taken back."""
        settled = _changed(self.game.rules.start(self.puzzle), earlier)
        return all(view[index] == earlier[index] for index in settled)


def _changed(one: View, other: View) -> list[int]:
    return [index for index, (a, b) in enumerate(zip(one, other, strict=True)) if a != b]
