"""Who is new to a game, and which puzzles suit them."""

from typing import Any

from gallery.learn.tutorial.tutorials import TUTORIALS, Tutorial
from gallery.players.models import Player
from solver.core.profile import Grade
from solver.game import Game

GENTLE = (Grade.EASY, Grade.MEDIUM)


def is_new_to(game: Game[Any], player: Player | None) -> bool:
    """Whether they have yet to win a puzzle of it without the coach."""
    if player is None:
        return True
    coached = [each.subject.path for each in TUTORIALS.values()]
    return not player.attempts.won().filter(kind=game.slug).exclude(subject__in=coached).exists()


def has_finished(tutorial: Tutorial, player: Player | None) -> bool:
    return bool(player and player.attempts.won().filter(subject=tutorial.subject.path).exists())
