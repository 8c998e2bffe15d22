"""The rule sets and sizes on offer, as the site words them."""

from dataclasses import dataclass

from django.urls import reverse

from gallery.play.attempts import Subject
from solver.core.grid import Size
from solver.core.profile import Tag
from solver.generation.recipe import Shape
from solver.minesweeper.freeplay import RuleSet
from solver.minesweeper.game import MINESWEEPER
from solver.minesweeper.puzzle import Minefield

RULE_SETS = {
    tag.slug: tag
    for tag in (
        Tag(
            RuleSet.NO_GUESS, "No-guess", "Logic alone will clear the board from your first click."
        ),
        Tag(
            RuleSet.CLASSIC,
            "Classic",
            "The mines fall at random, so you may have to guess. Ask for the odds when you do.",
        ),
        Tag(
            RuleSet.OPTIMISTIC,
            "Optimistic",
            "A guess is safe when no cell can be proved safe. At any other time it is a real risk.",
        ),
        Tag(
            RuleSet.REALLY_OPTIMISTIC,
            "Really optimistic",
            "Any cell that could be safe is safe. Only a provable mine can end the game.",
        ),
    )
}

CLASSIC_SHAPES = {
    (Size(9, 9), 10): "Beginner",
    (Size(16, 16), 40): "Intermediate",
    (Size(30, 16), 99): "Expert",
}


@dataclass(frozen=True)
class Choice:
    """What a free player picks: a rule set, a size and a total of mines."""

    rule_set: Tag
    size: Size
    mines: int

    def get_absolute_url(self) -> str:
        return reverse("free-game", args=[self.rule_set.slug, *self.size, self.mines])

    @property
    def label(self) -> str:
        return CLASSIC_SHAPES.get((self.size, self.mines), "Custom")

    @property
    def subject(self) -> Subject:
        placeholder = Minefield.placeholder(self.size, self.mines)
        path = f"play/{self.rule_set.slug}/{Shape(self.size, self.mines)}"
        rule_set = str(self.rule_set.slug)
        ranked = rule_set == RuleSet.NO_GUESS and (self.size, self.mines) in CLASSIC_SHAPES
        return Subject(path, MINESWEEPER, placeholder, rule_set=rule_set, ranked=ranked)


def classic_choices(rule_set: Tag) -> list[Choice]:
    return [Choice(rule_set, *shape) for shape in CLASSIC_SHAPES]
