"""Beginning a run, and moving it on."""

from typing import Any

from django.db import transaction
from django.db.models import Max

from gallery.learn.training.choosing import choose
from gallery.learn.training.drill import Drill
from gallery.learn.training.models import MISTAKES_A_RUN, Answer, Run
from gallery.players.identity import hold
from gallery.players.models import Player
from solver.core.difficulty import HARDEST
from solver.game import Game

FIRST_DIFFICULTY, RISE = 4, 3


def latest_run(player: Player | None, game: Game[Any]) -> Run | None:
    return player.runs.filter(kind=game.slug).order_by("pk").last() if player else None


def best_score(player: Player | None, game: Game[Any]) -> int:
    runs = player.runs.filter(kind=game.slug) if player else Run.objects.none()
    return int(runs.aggregate(best=Max("score", default=0))["best"])


def waiting_in(run: Run) -> Drill | None:
    """None if its puzzle has been hidden, or has since been used up by another drill."""
    if not (drill := Drill.at(run.drill)):
        return None
    answers = run.player.answers.filter(series=drill.entry.series, number=drill.entry.number)
    return None if answers.exclude(round=drill.round.number).exists() else drill


def begin(player: Player, game: Game[Any]) -> None:
    """Begin a run, unless one is under way."""
    first = _drill_after(0, player, game)
    with transaction.atomic():
        hold(player.pk)
        run = latest_run(player, game)
        if first and (run is None or run.is_over):
            player.runs.create(kind=game.slug, drill=first)


def move_on(run: Run, game: Game[Any], answer: Answer | None) -> Run:
    """Count the answer to the drill that waits or, with none, only replace that drill."""
    score = run.score + bool(answer and answer.right)
    mistakes = run.mistakes + bool(answer and not answer.right)
    following = _drill_after(score, run.player, game) if mistakes < MISTAKES_A_RUN else ""
    # Of two requests for one answer, only the first finds its drill still waiting.
    waiting = Run.objects.filter(pk=run.pk, drill=run.drill)
    waiting.update(score=score, mistakes=mistakes, drill=following)
    return Run.objects.filter(pk=run.pk).first() or run


def _drill_after(score: int, player: Player, game: Game[Any]) -> str:
    drill = choose(game, min(HARDEST, FIRST_DIFFICULTY + RISE * score), None, player)
    return drill.address if drill else ""
