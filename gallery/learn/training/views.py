from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from gallery.learn.lessons.path import Path
from gallery.learn.ratings.level import Level
from gallery.learn.ratings.models import Rating
from gallery.learn.ratings.pools import drills_of
from gallery.learn.ratings.results import rating_of
from gallery.learn.ratings.topics import TECHNIQUE, topics_of
from gallery.learn.training import answering, runs
from gallery.learn.training.choosing import choose, choose_again, choose_at
from gallery.learn.training.drill import Drill
from gallery.learn.training.first_tries import rate_stuck
from gallery.learn.training.forms import AnswerForm, SkipForm, Ticket, TopicForm
from gallery.learn.training.revising import due_topic, postpone
from gallery.learn.training.verdicts import Verdict
from gallery.players.identity import ensure_player, player_of, throttle_player
from gallery.site.errors import Problem, valid
from gallery.site.metering import metered
from gallery.site.request import Request
from solver.core.limits import OutOfBudget, Refusal
from solver.core.play import Move
from solver.game import Game
from solver.games import GAMES

IN_A_RUN = "run/"


@metered
@never_cache
@require_safe
def drill(request: Request, kind: str) -> HttpResponse:
    game, player = _game_or_404(kind), player_of(request)
    throttle_player(request, "solver")
    chosen, level = valid(TopicForm(game, request.GET)).topic, Level(player, kind, drills_of(kind))
    topic = chosen or due_topic(player, game)
    if chosen:
        found = choose(game, level.difficulty, chosen, player)
    elif not (found := choose_again(level, topic, player) if topic else None):
        if player and topic:
            postpone(player, game, topic)
        topic, found = None, choose_at(level, player)
    revising = None if chosen else topic
    context: dict[str, Any] = {"rating": level.rating, "chosen": chosen, "revising": revising}
    if found:
        ticket = Ticket.issue(found.address, topic, chosen.query if chosen else "")
        context |= {"drill": found, "ticket": ticket}
    return _page(request, game, context)


@metered
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def run(request: Request, kind: str) -> HttpResponse:
    """A POST begins a run, and a GET shows the drill that waits in it."""
    game = _game_or_404(kind)
    if request.method == "POST":
        throttle_player(request, "rows")
        runs.begin(ensure_player(request), game)
        return redirect("drill-run", kind)
    throttle_player(request, "solver")
    latest, waiting = runs.latest_run(player_of(request), game), None
    while latest and not latest.is_over and not (waiting := runs.waiting_in(latest)):
        latest = runs.move_on(latest, game, None)
    best = runs.best_score(player_of(request), game)
    context: dict[str, Any] = {"in_a_run": True, "run": latest, "best": best}
    if waiting:
        context |= {"drill": waiting, "ticket": Ticket.issue(waiting.address, None, IN_A_RUN)}
    return _page(request, game, context)


@metered
@require_POST
def answer(request: Request, kind: str) -> HttpResponse:
    game = _game_or_404(kind)
    form = valid(AnswerForm(game, request.POST))
    ticket: Ticket = form.cleaned_data["ticket"]
    throttle_player(request, "rows")
    if not (found := Drill.at(ticket.drill)):
        raise Problem("This drill’s puzzle has been taken off the site.", 404)
    topic, right = topics_of(game).get(ticket.topic), _is_right(found, form.move)
    is_named = bool(topic and ticket.query)
    reply = answering.Reply(form.move, right, topic, timezone.now() - ticket.moment, is_named)
    player = ensure_player(request)
    stored = answering.answer(player, found, reply)
    if stored.round != found.round.number:
        raise Problem("You have had a drill of this puzzle already. Please take the next.")
    context = {"drill": found, "ticket": ticket, "verdict": Verdict(found, stored, topic)}
    if ticket.query == IN_A_RUN:
        latest = runs.latest_run(player, game)
        if latest and latest.drill == found.address:
            latest = runs.move_on(latest, game, stored)
        context |= {"in_a_run": True, "run": latest, "best": runs.best_score(player, game)}
    else:
        context |= {"rating": _rating(request, game), "chosen": topic if is_named else None}
    return _page(request, game, context)


@require_POST
def skip(request: Request) -> HttpResponse:
    """A page says that its player went on from a puzzle without finishing it."""
    subject = valid(SkipForm(request.POST)).cleaned_data["subject"]
    if player := player_of(request):
        throttle_player(request, "rows")
        rate_stuck(player.pk, subject)
    return HttpResponse(status=204)


def _is_right(found: Drill, move: Move | None) -> bool:
    try:
        if move:
            found.check(move)
        return bool(move and found.is_right(move))
    except Refusal as refusal:
        raise Problem(f"{refusal}.") from refusal
    except OutOfBudget:
        raise Problem("Judging that move would take too long. Try another cell.") from None


def _game_or_404(kind: str) -> Game[Any]:
    if not GAMES[kind].drilling:
        raise Problem(f"{GAMES[kind]} has no drills.", 404)
    return GAMES[kind]


def _rating(request: Request, game: Game[Any]) -> Rating:
    player = player_of(request)
    return rating_of(player.pk if player else None, game.slug)


def _page(request: Request, game: Game[Any], context: dict[str, Any]) -> HttpResponse:
    """Drills on one technique are those of its step of the path."""
    if (chosen := context.get("chosen")) and chosen.family == TECHNIQUE:
        context["step"] = Path.of(game, player_of(request)).step_on(chosen.tag)
    name = "learn/training/_drill.html" if request.htmx else "learn/training/drill.html"
    return render(request, name, context | {"game": game})
