"""What the home page offers one visitor: first puzzles, their open game, and the dailies."""

from dataclasses import dataclass
from typing import Self

from gallery.community.daily.models import Daily
from gallery.community.daily.streaks import todays_for
from gallery.community.me.walls import resumable
from gallery.editing.making.models import SharedPuzzle
from gallery.editing.making.sharing import lately_published
from gallery.learn.tutorial.newcomers import has_finished, is_new_to
from gallery.learn.tutorial.tutorials import TUTORIALS, Tutorial
from gallery.play.models import Attempt
from gallery.players.models import Player
from solver.games import GAMES


@dataclass(frozen=True)
class Welcome:
    new_to: set[str]
    """The games in which they are a newcomer."""
    tutorials: list[Tutorial]
    """Those games' first puzzles, unless they have finished them."""
    open_games: list[tuple[Attempt, str]]
    """With their titles, the latest first."""
    dailies: list[tuple[Daily, Attempt | None]]
    """Today's, each with their win."""
    published: list[SharedPuzzle]

    @classmethod
    def of(cls, player: Player | None) -> Self:
        new_to = {slug for slug, game in GAMES.items() if is_new_to(game, player)}
        firsts = (tutorial for slug, tutorial in TUTORIALS.items() if slug in new_to)
        return cls(
            new_to,
            [one for one in firsts if not (one.game.variant_of or has_finished(one, player))],
            resumable(player),
            todays_for(player),
            lately_published(player),
        )
