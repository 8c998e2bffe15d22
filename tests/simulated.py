"""Simulated players. They show that the machinery works, and nothing of people."""

from dataclasses import dataclass
from math import exp
from random import Random
from urllib.parse import urlsplit

from django.test import Client

from gallery.learn.ratings.pools import BASE, POINTS_A_DIFFICULTY
from gallery.learn.training.drill import Drill
from puzzles.catalogue import entry_at
from solver.core.difficulty import UNIT
from tests.drilling import ask, reply, wrong_move
from tests.playing import HTMX, attempt_in, send

HABITS = ("hint", "skip", "walkthrough")


def wins(dice, skill, difficulty, misjudged_by=0):
    """By the logistic curve that ratings assume. Puzzles may be harder than they are taken for."""
    lead = skill - (BASE + POINTS_A_DIFFICULTY * difficulty + misjudged_by)
    return dice.random() < 1 / (1 + 10 ** (-lead / 400))


@dataclass
class Learner:
    """Someone who knows only some techniques, and plays through the site. They never learn more."""

    client: Client
    dice: Random
    knows: set[str]
    patience: float = 400
    """The cost of a round at which they overlook even a step that they know 63% of the time."""
    habits: tuple[str, ...] = HABITS
    """What they may do when they are stuck."""

    def find(self, drill):
        """A step of a round that they see, if they see any."""
        known = (step for step in drill.round.steps if step["technique"] in self.knows)
        sees = self.dice.random() < exp(-drill.round.cost / UNIT / self.patience)
        return next(known, None) if sees else None

    def drill(self, kind, query=""):
        """Gives the drill that they were offered, and whether they got it right."""
        page = ask(self.client, kind, query)
        drill = page["drill"]
        if step := self.find(drill):
            move = next(iter(drill.drilling.moves_of(step)))
        else:
            move = self.dice.choice([None, wrong_move(drill)])
        return drill, reply(self.client, page, move).context["verdict"].answer.right

    def play(self, series):
        """Gives the puzzle that was at their level, and whether they won it unaided."""
        entry = entry_at(urlsplit(self.client.get(f"/{series.slug}/level/").url).path)
        rules, moves, stuck_at = entry.game.rules, [], None
        for drill in Drill.all_of(entry):
            if rules.outcome(entry.puzzle, drill.view) == "won":
                break
            if stuck_at is None and not self.find(drill):
                stuck_at = len(moves)
            moves += [move for step in drill.round.steps for move in drill.drilling.moves_of(step)]
        attempt = attempt_in(send(self.client, entry, moves[:stuck_at]))
        if stuck_at is not None:
            self._get_unstuck(entry, attempt, moves)
        return entry, attempt.pure

    def _get_unstuck(self, entry, attempt, moves):
        match self.dice.choice(self.habits):
            case "hint":
                self.client.post(f"/attempts/{attempt.pk}/hint/", headers=HTMX)
                send(self.client, entry, moves)
            case "skip":
                self.client.post("/train/skip/", {"subject": entry.address})
            case "walkthrough":
                self.client.post(f"{entry.get_absolute_url()}walkthrough/")
