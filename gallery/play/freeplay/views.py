from contextlib import suppress
from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from gallery.play import attempts
from gallery.play.attempts import Subject
from gallery.play.freeplay.choices import RULE_SETS, Choice, classic_choices
from gallery.play.freeplay.forms import ChoiceForm, RulesForm
from gallery.play.help import mark_of, note_help
from gallery.play.models import Attempt, HelpKind
from gallery.play.views import play_context, takes_moves
from gallery.players.identity import player_of, throttle_player
from gallery.site.errors import Problem, valid
from gallery.site.metering import metered
from gallery.site.request import Request
from gallery.site.solver_pool import in_pool
from puzzles.forms import complaint
from solver.core.limits import WEB_BUDGET, Meter, OutOfBudget
from solver.minesweeper.freeplay import RuleSet, forgives
from solver.minesweeper.odds.chances import analysis
from solver.minesweeper.position import Position


@require_safe
def choose(request: Request) -> HttpResponse:
    rules = RULE_SETS[valid(RulesForm(request.GET)).cleaned_data["rules"]]
    form = ChoiceForm(
        request.GET if "width" in request.GET else None, initial={"rules": rules.slug}
    )
    if form.is_valid():
        return redirect(form.choice)
    context = {
        "form": form,
        "rule_sets": RULE_SETS.values(),
        "rules": rules,
        "sizes": classic_choices(rules),
    }
    return render(request, "play/freeplay/choose.html", context, status=400 if form.errors else 200)


@require_safe
def game(request: Request, **address: object) -> HttpResponse:
    choice = _choice_at(address)
    context = {
        "choice": choice,
        "sizes": classic_choices(choice.rule_set),
        "variants": [replace(choice, rule_set=rule_set) for rule_set in RULE_SETS.values()],
    }
    return render(
        request, "play/freeplay/game.html", context | play_context(request, choice.subject)
    )


@takes_moves
def moves(**address: object) -> Subject:
    return _choice_at(address).subject


@metered
@require_POST
def odds(request: Request, **address: object) -> HttpResponse:
    """Each cell's chance of a mine in a Classic game. Seeing them counts as a hint."""
    attempt = _in_play(request, _choice_at(address, only=RuleSet.CLASSIC))
    if attempt is None:
        return render(request, "play/_hint.html", {"undealt": True})
    throttle_player(request, "solver")
    try:
        found = in_pool(analysis, Position.of(attempt.puzzle, attempt.view), WEB_BUDGET)
    except OutOfBudget:
        return render(request, "play/freeplay/_odds.html")
    mark = mark_of(str(found.record()))
    note_help(attempt.player_id, HelpKind.HINT, attempt.puzzle_key, mark=mark)
    return render(request, "play/freeplay/_odds.html", {"odds": found, "attempt": attempt})


@metered
@require_safe
def outlook(request: Request, **address: object) -> HttpResponse:
    """Whether a guess is safe now in an Optimistic game. It is part of the rules, so no hint."""
    case = "undealt"
    if attempt := _in_play(request, _choice_at(address, only=RuleSet.OPTIMISTIC)):
        throttle_player(request, "free-play")
        position, case = Position.of(attempt.puzzle, attempt.view), "undecided"
        with suppress(OutOfBudget):
            is_free = in_pool(forgives, attempt.rule_set, position, Meter(WEB_BUDGET))
            case = "stuck" if is_free else "provable"
    return render(request, "play/freeplay/_outlook.html", {"case": case, "attempt": attempt})


def _in_play(request: Request, choice: Choice) -> Attempt | None:
    """The game that is being played, or None before its first click."""
    attempt = attempts.current(player_of(request), choice.subject)
    if attempt and attempt.is_over:
        raise Problem("This game is over.", 409)
    return None if attempt is None or attempt.is_undealt else attempt


def _choice_at(address: dict[str, object], only: RuleSet | None = None) -> Choice:
    form = ChoiceForm(address)
    if not form.is_valid():
        raise Problem(complaint(form), 404)
    if only and form.choice.rule_set.slug != only:
        raise Problem(f"Only {RULE_SETS[only].name} games have this.", 404)
    return form.choice
