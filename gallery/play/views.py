from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID

from django.dispatch import Signal
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve
from django.views.decorators.http import require_POST

from gallery.play import attempts, deliveries, referee, timing
from gallery.play.attempts import NOT_YOURS, Subject
from gallery.play.deliveries import account_key
from gallery.play.forms import MAX_BATCH_MOVES, BatchForm, DeliveryForm, GameForm
from gallery.play.help import help_had, mark_of, mark_of_step, note_help
from gallery.play.models import Attempt, Conflict, HelpKind
from gallery.players.identity import ensure_player, player_of, renew_session, throttle_player
from gallery.site.errors import Problem, valid
from gallery.site.metering import budget_of, metered, metered_move
from gallery.site.request import Request
from gallery.site.solver_pool import in_pool
from puzzles.models import is_hidden
from solver.core.limits import WEB_BUDGET, OutOfBudget, Refusal
from solver.core.play import Outcome

HIDDEN = "This puzzle has been taken off the site."
CAUGHT_UP = "This game has moved on elsewhere, so the board has caught up."

opening = Signal()
"""Sent with `attempt` before its player may use it. A receiver may refuse with a Problem."""


def own_attempt(request: Request, pk: UUID) -> Attempt:
    owned = Attempt.objects.filter(pk=pk, player=player_of(request))
    attempt = owned.exclude(is_hidden()).first()
    if attempt is None:
        raise Problem(HIDDEN if owned.exists() else NOT_YOURS, 404)
    opening.send(Attempt, attempt=attempt)
    renew_session(request)
    return attempt


def play_context(request: Request, subject: Subject) -> dict[str, Any]:
    """What play/_play.html needs."""
    return {"attempt": attempts.current(player_of(request), subject) or subject.unbegun()}


def takes_moves(find: Callable[..., Subject]) -> Callable[..., HttpResponse]:
    """Make the view at a page's `moves/` from a function that finds the page's subject.

    The function gets the parts of the path, and may refuse with a Problem.
    """

    @metered_move
    @require_POST
    def view(request: Request, **address: object) -> HttpResponse:
        subject, batch = find(**address), valid(BatchForm(request.POST))
        data, begun = batch.cleaned_data, attempts.current(player_of(request), subject)
        if subject.covered and not begun:
            raise Problem("This puzzle stays covered until you start it.", 403)
        try:
            referee.check(data["moves"], begun or subject.unbegun())
        except Refusal as refusal:
            raise Problem(f"moves: {refusal}.") from refusal
        if data["first"] and not begun:
            return _state(request, subject.unbegun(), CAUGHT_UP, status=409)
        throttle_player(request, "rows")
        shown_at = timing.shown_at(subject.path, data["shown"])
        return _play(request, attempts.begin(ensure_player(request), subject, shown_at), batch)

    vars(view)["find"] = find
    return view


def subject_at(path: str) -> Subject:
    with suppress(Resolver404):
        match = resolve(f"/{path}/moves/")
        if find := vars(match.func).get("find"):
            subject: Subject = find(**match.kwargs)
            return subject
    raise Problem("There is no such puzzle here.", 404)


@metered_move
@require_POST
def deliver(request: Request) -> HttpResponse:
    """Take several games at once, the earliest played first, and answer each with its state."""
    data = valid(DeliveryForm(request.POST)).cleaned_data
    # An account's games wait on the device until it is signed in again.
    games: list[GameForm] = data["games"] * (data["account"] in ("", account_key(request.user)))
    if player_of(request):
        renew_session(request)
    ago = {game: game.sent.ago if game.is_valid() else 0 for game in games}
    gestures = (one for game in games for one in game.cleaned_data.get("moves", ()))
    if sum(len(gesture.moves) for gesture in gestures) > MAX_BATCH_MOVES:
        # Replaying so many costs as much as solving, and is metered like it.
        budget_of(request)
    try:
        answers = {game: _answer(request, game) for game in sorted(games, key=lambda g: -ago[g])}
    except deliveries.Stranger:
        # The next page sends these games too, and each request would make a guest of its own.
        if data["beacon"] and not request.user.is_authenticated:
            return HttpResponse(status=204)
        # The games come again with the new guest's cookie. Were they taken now and the answer lost,
        # they would belong to a guest whom no browser knows.
        ensure_player(request)
        return redirect("deliver", preserve_request=True)
    return render(request, "play/_answers.html", {"answers": [answers[game] for game in games]})


def _answer(request: Request, game: GameForm) -> dict[str, Any]:
    """One game's fate. Only a refusal that time will mend, such as a 429, stops the others."""
    try:
        sent = valid(game).sent
        subject = subject_at(sent.subject)
        ruling = deliveries.receive(sent, subject, request)
    except Conflict:
        latest = attempts.current(player_of(request), subject) or subject.unbegun()
        return {"status": 409, "attempt": latest, "notice": CAUGHT_UP}
    except Refusal as refusal:
        return {"status": 400, "refusal": f"That move was refused: {refusal}."}
    except Problem as problem:
        if problem.retry_after:
            raise
        return {"status": problem.status, "refusal": str(problem)}
    is_brief = game.cleaned_data["goes_on"] and ruling.attempt.outcome == Outcome.WON
    return {"status": 200, **ruling._asdict(), "brief": is_brief}


@metered_move
@require_POST
def moves(request: Request, pk: UUID) -> HttpResponse:
    attempt = own_attempt(request, pk)
    return _play(request, attempt, valid(BatchForm(request.POST)))


@metered_move
@require_POST
def restart(request: Request, pk: UUID) -> HttpResponse:
    attempt = own_attempt(request, pk)
    throttle_player(request, "rows")
    attempt = attempts.restart(attempt)
    return _state(request, attempt) if request.htmx else redirect(attempt)


@metered
@require_POST
def hint(request: Request, pk: UUID) -> HttpResponse:
    attempt = own_attempt(request, pk)
    if attempt.is_over:
        raise Problem("This game is over.", 409)
    if attempt.is_undealt:
        return render(request, "play/_hint.html", {"undealt": True})
    is_at_stake = attempt.ranked and not help_had(attempt.player_id, attempt.puzzle_key)
    if is_at_stake and "forfeit" not in request.POST:
        return render(request, "play/_forfeit.html")
    throttle_player(request, "solver")
    try:
        found = in_pool(attempt.game.explaining.hint, attempt.puzzle, attempt.view, WEB_BUDGET)
    except OutOfBudget:
        return render(request, "play/_hint.html", {"undecided": True})
    # That nothing can be proved is worth knowing too, so it counts as a hint.
    mark = mark_of(found.moves if found else attempt.view)
    note_help(attempt.player_id, HelpKind.HINT, attempt.puzzle_key, mark=mark, hint=found)
    context = {"hint": found, "game": attempt.game, "puzzle": attempt.puzzle}
    return render(request, "play/_hint.html", context)


@metered
@require_POST
def why(request: Request, pk: UUID) -> HttpResponse:
    """Why a game was lost or, with `instead`, what could have been played.

    Each is a step of help for another try at the same puzzle.
    """
    attempt = own_attempt(request, pk)
    explain = attempt.game.explaining.loss
    if explain is None or attempt.outcome != Outcome.LOST:
        raise Problem("This game was not lost.", 404)
    throttle_player(request, "solver")
    loss = in_pool(explain, attempt.puzzle, attempt.played, WEB_BUDGET)
    assert loss, "a lost game has a move that lost"
    step = ("instead" in request.POST and loss.slip.instead) or loss.why
    note_help(attempt.player_id, HelpKind.REVIEW, attempt.puzzle_key, mark=mark_of_step(step))
    context = {"hint": step, "loss": loss, "attempt": attempt, "game": attempt.game}
    return render(request, "play/_why.html", context)


def _play(request: Request, attempt: Attempt, batch: BatchForm) -> HttpResponse:
    if attempt.rule_set:
        throttle_player(request, "free-play")
    try:
        ruling = referee.play(
            attempt,
            batch.cleaned_data["first"],
            batch.cleaned_data["moves"],
            partial(budget_of, request),
            batch.page_clock,
        )
    except Refusal as refusal:
        raise Problem(f"That move was refused: {refusal}.") from refusal
    except Conflict:
        latest = attempt.player.attempts.filter(subject=attempt.subject, current=True).first()
        return _state(request, latest or attempt, CAUGHT_UP, status=409)
    return _state(request, *ruling)


def _state(request: Request, attempt: Attempt, notice: str = "", status: int = 200) -> HttpResponse:
    context = {"attempt": attempt, "notice": notice}
    return render(request, "play/_state.html", context, status=status)
