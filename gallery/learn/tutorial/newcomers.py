"""Who is new to a game, and which puzzles suit them."""

from typing import Any

from django.db.models import QuerySet

from gallery.learn.tutorial.tutorials import TUTORIALS, Tutorial
from gallery.play.models import Attempt
from gallery.players.models import Player
from puzzles.prepared import prepared
from solver.core.profile import Grade
from solver.game import Game

GENTLE = (Grade.EASY, Grade.MEDIUM)


def is_new_to(game: Game[Any], player: Player | None) -> bool:
    """Whether they have yet to win a puzzle of it without the coach."""
    if player is None:
        return True
    return not _a_win(player.pk, game.slug, [each.subject.path for each in TUTORIALS.values()])


@prepared
def _a_win(player_id: int, kind: str, coached: list[str]) -> QuerySet[Attempt, tuple[int]]:
    wins = Attempt.objects.won().filter(player=player_id, kind=kind)
    return wins.exclude(subject__in=coached).values_list("ordinal")[:1]


def has_finished(tutorial: Tutorial, player: Player | None) -> bool:
    return bool(player and player.attempts.won().filter(subject=tutorial.subject.path).exists())
