import re
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gallery.learn.lessons.boards import Boards
from gallery.learn.lessons.path import DRILLS, SOLVES_INSTEAD, Path
from gallery.learn.lessons.syllabus import lessons_of, syllabus_of
from gallery.learn.ratings.results import rating_of
from gallery.learn.training.runs import best_score
from gallery.learn.tutorial.tutorials import TUTORIALS
from gallery.play.attempts import Subject
from gallery.play.views import play_context
from gallery.players.identity import player_of, throttle_player
from gallery.players.models import Player
from gallery.site.errors import Problem
from gallery.site.metering import metered
from gallery.site.request import Request
from puzzles.catalogue import Entry
from puzzles.models import Series
from solver.core.profile import Tag
from solver.game import Game
from solver.games import GAMES

PUZZLE = re.compile(r"([^/]+)/([0-9]{1,9})")
"""A puzzle within its game, such as `5x5/1234`."""


@require_safe
def path(request: Request, kind: str = "") -> HttpResponse:
    player = player_of(request)
    game = GAMES[kind or _last_trained(player)]
    context = {
        "games": GAMES.values(),
        "game": game,
        "path": Path.of(game, player),
        "essays": syllabus_of(game).essays,
        "tutorial": TUTORIALS.get(game.slug),
        "rating": rating_of(player.pk if player else None, game.slug),
        "best": best_score(player, game),
        "smallest": next(iter(Series.objects.filter(kind=game.slug).in_order()), None),
        "drills": DRILLS,
        "solves_instead": SOLVES_INSTEAD,
    }
    return render(request, "learn/lessons/path.html", context)


@require_safe
def lesson(request: Request, kind: str, slug: str) -> HttpResponse:
    game = GAMES[kind]
    lessons = lessons_of(game)
    found = _lesson_or_404(game, lessons, slug)
    place = lessons.index(found)
    context: dict[str, Any] = {
        "game": game,
        "lesson": found,
        "previous": lessons[place - 1] if place else None,
        "following": next(iter(lessons[place + 1 :]), None),
    }
    if found in game.techniques:
        if puzzle := request.GET.get("puzzle"):
            return redirect(reverse("lesson-board", args=[kind, slug], query={"puzzle": puzzle}))
        step = Path.of(game, player_of(request)).step_on(found)
        context |= {"step": step, "walls": Boards(game, found).walls()}
    # A lesson that nobody has written still has its technique's idea, its drills and its board.
    names = [f"learn/lessons/{kind}/{slug}.html", "learn/lessons/lesson.html"]
    return render(request, names, context)


@metered
@never_cache
@require_safe
def board(request: Request, kind: str, slug: str) -> HttpResponse:
    """A step's board, whose address names it so that a reload keeps it.

    After a win, htmx asks how the step stands.
    """
    game, player = GAMES[kind], player_of(request)
    technique, path = _lesson_or_404(game, game.techniques, slug), Path.of(game, player)
    step, boards = path.step_on(technique), Boards(game, technique)
    context: dict[str, Any] = {"game": game, "path": path, "step": step}
    if request.htmx:
        context["following"] = path.after(step)
        return render(request, "learn/lessons/_won.html", context)
    throttle_player(request, "solver")
    entry = _entry_named(request, "puzzle", boards)
    if entry and (found := boards.board_of(entry)):
        context |= {"board": found} | play_context(request, Subject.of(entry))
    elif found := boards.for_player(player, _entry_named(request, "after", boards)):
        return redirect(f"{step.board_url}?puzzle={found.place}")
    return render(request, "learn/lessons/board.html", context)


@never_cache
@require_safe
def onward(request: Request, kind: str, slug: str) -> HttpResponse:
    """To what is left of a step, or else to the next one."""
    game = GAMES[kind]
    path = Path.of(game, player_of(request))
    step = path.step_on(_lesson_or_404(game, game.techniques, slug))
    if not step.is_done:
        return redirect(step.practice_url)
    following = path.after(step)
    return redirect(following.resume_url) if following else redirect("path", kind)


def _last_trained(player: Player | None) -> str:
    """The game of the player's latest rated result."""
    ratings = player.ratings.all() if player else ()
    latest = max(ratings, key=lambda rating: rating.history[-1:], default=None)
    return latest.kind if latest else next(iter(GAMES))


def _lesson_or_404(game: Game[Any], lessons: tuple[Tag, ...], slug: str) -> Tag:
    for tag in lessons:
        if tag.slug == slug:
            return tag
    raise Problem(f"{game} has no such lesson.", 404)


def _entry_named(request: Request, name: str, boards: Boards) -> Entry | None:
    """The puzzle that the query names. Anything else leaves the choice to the step."""
    match = PUZZLE.fullmatch(request.GET.get(name, ""))
    return boards.entry_at(match[1], int(match[2])) if match else None
