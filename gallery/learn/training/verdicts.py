"""What the page says of an answer."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from gallery.learn.ratings.topics import Topic
from gallery.learn.training.drill import Drill
from gallery.learn.training.models import Answer
from solver.core.grid import cell_name
from solver.core.limits import OutOfBudget
from solver.core.play import Hint, Move


@dataclass(frozen=True)
class Verdict:
    drill: Drill
    answer: Answer
    topic: Topic | None

    @property
    def move(self) -> Move | None:
        return Move(*self.answer.move) if self.answer.move else None

    @property
    def heading(self) -> str:
        if self.answer.right:
            return "Right"
        if self.move is None:
            return "Here it is"
        return "A guess" if self.drill.is_true(self.move) else "Wrong"

    @property
    def remark(self) -> str:
        if self.move is None:
            return ""
        cell = cell_name(self.move.row, self.move.column)
        if self.answer.right:
            is_told = self.hint and self.move in self.hint.moves
            return "" if is_told else f"Your move at {cell} is proved. Here is the simplest step."
        if self.drill.is_true(self.move):
            return f"Your move at {cell} happens to be true, but no step here proves it."
        return f"Your move at {cell} is not true of this puzzle."

    @cached_property
    def hint(self) -> Hint | None:
        try:
            return self.drill.reason_for(self.drill.step_for(self.move, self.topic))
        except OutOfBudget:
            return None

    @property
    def topics(self) -> list[Topic]:
        """Those of the step that is told, without a name that comes twice."""
        topics = self.drill.topics_in(self.drill.step_for(self.move, self.topic))
        return list({topic.name: topic for topic in topics}.values())
