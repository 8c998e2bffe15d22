from functools import partial
from typing import Any
from uuid import UUID

from django.dispatch import Signal
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from gallery.play import attempts, referee, timing
from gallery.play.attempts import Subject
from gallery.play.forms import BatchForm
from gallery.play.models import Attempt
from gallery.players.identity import ensure_player, player_of, renew_session, throttle_player
from gallery.site.errors import Problem
from gallery.site.metering import budget_of, metered, metered_move
from gallery.site.request import Request
from gallery.site.solver_pool import in_pool
from puzzles.forms import complaint
from puzzles.models import is_hidden
from solver.core.limits import WEB_BUDGET, OutOfBudget, Refusal
from solver.core.play import Move

NOT_YOURS = "This game is not yours, or you have signed out. Please reload the page."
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
    """What play/_play.html needs. Until there is an attempt, moves go to the page's `moves/`."""
    return {"attempt": attempts.current(player_of(request), subject) or subject.unbegun()}


def first_moves(request: Request, subject: Subject) -> HttpResponse:
    """Answer a batch that was sent before the page knew of any attempt."""
    unbegun = subject.unbegun()
    batch = _batch(request)
    _check([move for one in batch.cleaned_data["moves"] for move in one.moves], unbegun)
    if batch.cleaned_data["first"] and not attempts.current(player_of(request), subject):
        return _state(request, unbegun, CAUGHT_UP, status=409)
    throttle_player(request, "rows")
    shown_at = timing.shown_at(subject.path, request.POST.get("shown", ""))
    return _play(request, attempts.begin(ensure_player(request), subject, shown_at), batch)


@metered_move
@require_POST
def moves(request: Request, pk: UUID) -> HttpResponse:
    attempt = own_attempt(request, pk)
    return _play(request, attempt, _batch(request))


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
    throttle_player(request, "solver")
    try:
        found = in_pool(attempt.game.explaining.hint, attempt.puzzle, attempt.view, WEB_BUDGET)
    except OutOfBudget:
        return render(request, "play/_hint.html", {"undecided": True})
    # That nothing can be proved is worth knowing too, so it counts as a hint.
    attempts.note_hint(attempt, found.moves if found else attempt.view)
    return render(request, "play/_hint.html", {"hint": found, "game": attempt.game})


@require_POST
def why(request: Request, pk: UUID) -> HttpResponse:
    """The safe move that a lost game missed. For another try at the same puzzle, that is a hint."""
    attempt = own_attempt(request, pk)
    missed = attempt.review.get("missed")
    if not missed:
        raise Problem("This game has missed no safe move.", 404)
    attempts.note_hint(attempt, tuple(Move(*move) for move in missed["moves"]))
    context = {"hint": missed, "game": attempt.game, "missed": True}
    return render(request, "play/_hint.html", context)


def _batch(request: Request) -> BatchForm:
    form = BatchForm(request.POST)
    if not form.is_valid():
        raise Problem(complaint(form))
    return form


def _check(batch: list[Move], attempt: Attempt) -> None:
    """Refuse a move that the game does not have, before a player is made for it."""
    game, puzzle = attempt.game, attempt.puzzle
    try:
        for move in batch:
            move.index_in(puzzle.size)
        # Each action is tried once: on a blank board, every reveal may cascade over all of it.
        for move in {move.action: move for move in batch}.values():
            game.rules.apply(puzzle, game.rules.blank(puzzle), move)
    except Refusal as refusal:
        raise Problem(f"moves: {refusal}.") from refusal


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
    except referee.Conflict:
        latest = attempt.player.attempts.filter(subject=attempt.subject, current=True).first()
        return _state(request, latest or attempt, CAUGHT_UP, status=409)
    return _state(request, *ruling)


def _state(request: Request, attempt: Attempt, notice: str = "", status: int = 200) -> HttpResponse:
    context = {"attempt": attempt, "notice": notice}
    return render(request, "play/_state.html", context, status=status)
