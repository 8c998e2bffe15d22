from uuid import UUID

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from gallery.browsing.browse import entry_or_404, shelf_or_404
from gallery.play import attempts
from gallery.play.attempts import Subject
from gallery.play.views import own_attempt
from gallery.players.identity import ensure_player, player_of, throttle_player
from gallery.walkthroughs.frames import replay_of, walkthrough_of
from gallery.web.errors import Problem
from gallery.web.metering import metered
from gallery.web.request import Request
from solver.play import Outcome


@require_http_methods(["GET", "HEAD", "POST"])
def walkthrough(request: Request, subject: Subject, title: str = "") -> HttpResponse:
    """The walkthrough of any subject. Until it is won, a POST must first accept it as help."""
    may_see = _may_see(request, subject)
    if request.method == "POST":
        if not may_see:
            throttle_player(request, "rows")
            attempts.note_walkthrough(ensure_player(request), subject)
        return redirect(request.path)
    context = {"attempt": subject.unbegun(), "title": title or subject.game.name}
    if not may_see:
        return render(request, "walkthroughs/confirm.html", context)
    throttle_player(request, "solver")
    playback = walkthrough_of(subject.game, subject.puzzle)
    return render(request, "walkthroughs/walkthrough.html", context | {"playback": playback})


@metered
def puzzle_walkthrough(request: Request, slug: str, number: int) -> HttpResponse:
    entry = entry_or_404(shelf_or_404(slug), number)
    return walkthrough(request, Subject.of(entry), str(entry))


@metered
@require_safe
def replay(request: Request, pk: UUID) -> HttpResponse:
    attempt = own_attempt(request, pk)
    if not attempt.is_over:
        raise Problem("This game is not over, so it has no replay yet.", 404)
    throttle_player(request, "solver")
    context = {"attempt": attempt, "playback": replay_of(attempt)}
    return render(request, "walkthroughs/replay.html", context)


def _may_see(request: Request, subject: Subject) -> bool:
    player = player_of(request)
    earned = Q(outcome=Outcome.WON) | Q(walkthrough=True)
    return player is not None and player.attempts.filter(earned, subject=subject.path).exists()
