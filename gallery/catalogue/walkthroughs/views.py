from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from gallery.catalogue.walkthroughs.frames import replay_of, walkthrough_of
from gallery.catalogue.walkthroughs.review import GameReview
from gallery.catalogue.walls.browse import entry_or_404, shelf_or_404
from gallery.play.attempts import Subject
from gallery.play.help import help_had, note_help
from gallery.play.models import Attempt, HelpKind
from gallery.play.views import own_attempt
from gallery.players.identity import ensure_player, player_of, throttle_player
from gallery.site.errors import Problem, valid
from gallery.site.metering import metered
from gallery.site.request import Request
from gallery.site.solver_pool import in_pool


class StepForm(forms.Form):
    step = forms.RegexField(r"^[0-9a-f]{8}\Z")


@require_http_methods(["GET", "HEAD", "POST"])
def walkthrough(request: Request, subject: Subject, title: str = "") -> HttpResponse:
    """The walkthrough of any subject. Until it is won, a POST must first accept it as help."""
    may_see = _may_see(request, subject)
    if request.method == "POST":
        if not may_see:
            throttle_player(request, "rows")
            note_help(ensure_player(request).pk, HelpKind.WALKTHROUGH, subject.path)
        return redirect(request.get_full_path())
    title = title or subject.game.name
    context = {"attempt": subject.unbegun(), "title": title, "lesson": _lesson(request, subject)}
    if not may_see:
        return render(request, "catalogue/walkthroughs/confirm.html", context)
    throttle_player(request, "solver")
    playback = in_pool(walkthrough_of, subject.game, subject.puzzle)
    return render(
        request, "catalogue/walkthroughs/walkthrough.html", context | {"playback": playback}
    )


@metered
def puzzle_walkthrough(request: Request, slug: str, number: int) -> HttpResponse:
    entry = entry_or_404(shelf_or_404(slug), number)
    return walkthrough(request, Subject.of(entry), str(entry))


@metered
@require_http_methods(["GET", "HEAD", "POST"])
def replay(request: Request, pk: UUID) -> HttpResponse:
    """A finished game with its review. A POST accepts one step of a lost puzzle as help."""
    attempt = own_attempt(request, pk)
    if not attempt.is_over:
        raise Problem("This game is not over, so it has no replay yet.", 404)
    seen = _steps_seen(attempt)
    if request.method == "POST":
        mark = valid(StepForm(request.POST)).cleaned_data["step"]
        if seen is not None:
            throttle_player(request, "rows")
            note_help(attempt.player_id, HelpKind.REVIEW, attempt.puzzle_key, mark=mark)
        return redirect(request.path)
    throttle_player(request, "solver")
    playback = replay_of(attempt)
    review = in_pool(GameReview, attempt.game, attempt.puzzle, attempt.played, playback, seen=seen)
    context = {"attempt": attempt, "playback": playback, "review": review}
    return render(request, "catalogue/walkthroughs/replay.html", context)


def _lesson(request: Request, subject: Subject) -> str:
    """The way back to this puzzle in the lesson that `?lesson=` names, if it names one."""
    game, slug = subject.game, request.GET.get("lesson")
    if not (subject.series and any(slug == technique.slug for technique in game.techniques)):
        return ""
    page = reverse("lesson-board", args=[game.slug, slug])
    return f"{page}?puzzle={subject.series.shape}/{subject.number}"


def _steps_seen(attempt: Attempt) -> frozenset[str] | None:
    """The marks of the steps that its review may show, or None if no step could be any help."""
    if attempt.covered or attempt.player.attempts.won().filter(subject=attempt.subject).exists():
        return None
    had = help_had(attempt.player_id, attempt.puzzle_key)
    return None if had.every_step else had.marks


def _may_see(request: Request, subject: Subject) -> bool:
    player = player_of(request)
    return player is not None and (
        player.attempts.won().filter(subject=subject.path).exists()
        or HelpKind.WALKTHROUGH in help_had(player.pk, subject.path).kinds
    )
