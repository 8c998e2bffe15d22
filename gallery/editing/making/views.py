from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from gallery.catalogue.dataset.opengraph import preview_response
from gallery.editing.curation.editor import CreditForm, DrawingForm, context_of, drawing_in
from gallery.editing.curation.editor_verdict import judge, tags_of
from gallery.editing.curation.hiding import WITHDRAWN
from gallery.editing.making import sharing
from gallery.editing.making.models import SharedPuzzle
from gallery.play.attempts import Subject
from gallery.play.views import play_context, takes_moves
from gallery.players.identity import ensure_player, player_of, throttle_player
from gallery.site.errors import Problem, valid
from gallery.site.metering import metered
from gallery.site.request import Request
from puzzles.drawings import Drawing
from puzzles.export.fields import credit_of
from puzzles.opengraph import preview

NO_SUCH_LINK = "No puzzle has this link. It may be cut short, or the puzzle may have been deleted."
UNINDEXED = "noindex, nofollow"


@metered
@require_http_methods(["GET", "HEAD", "POST"])
def make(request: Request) -> HttpResponse:
    """The editor. A POST asks for the verdict on a drawing."""
    if request.method == "POST":
        return render(
            request, "editing/making/_verdict.html", context_of(request, drawing_in(request.POST))
        )
    if key := request.GET.get("from"):
        original = _own(request, key)
        drawing = Drawing.of(original.game, original.puzzle, credit_of(original))
    else:
        drawing = drawing_in({"game": "nonogram"} | request.GET.dict())
    player = player_of(request)
    links = player.shared_puzzles if player else SharedPuzzle.objects.none()
    context = context_of(request, drawing) | {
        "credit_form": CreditForm(initial=drawing.credit._asdict()),
        "is_given": bool(request.GET.keys() & {"from", *DrawingForm.base_fields}),
        "links": links.select_related("curation").order_by("-pk"),
    }
    return render(request, "editing/making/make.html", context)


@metered
@require_POST
def share(request: Request) -> HttpResponse:
    drawing, credit = drawing_in(request.POST), valid(CreditForm(request.POST)).credit
    if not drawing.marked:
        raise Problem("There is nothing to share yet: the page is blank.")
    throttle_player(request, "solver")
    judgement = judge(drawing)
    if judgement.vetted is None:
        raise Problem(f"It cannot be shared yet: {judgement.cause}.")
    throttle_player(request, "links")
    url = sharing.share(ensure_player(request), judgement.vetted, credit).get_absolute_url()
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


@require_safe
def play(request: Request, key: str) -> HttpResponse:
    shared, player = _link(key), player_of(request)
    is_own = player is not None and player.pk == shared.maker_id
    if shared.hidden:
        if not is_own or request.htmx:
            raise Problem(WITHDRAWN, 404)
        return render(request, "editing/making/withdrawn.html", {"shared": shared}, status=404)
    context = play_context(request, shared.subject) | {
        "shared": shared,
        "tags": tags_of(shared.game, shared.profile),
        "is_own": is_own,
        "usual_licence": settings.DATA_LICENCE,
    }
    template = "editing/making/_title.html" if request.htmx else "editing/making/shared.html"
    response = render(request, template, context)
    response["X-Robots-Tag"] = UNINDEXED
    return response


@takes_moves
def moves(key: str) -> Subject:
    return _shown(key).subject


@require_safe
def link_preview(request: Request, key: str) -> HttpResponse:
    """The picture that the link unfurls with: the board before its first move."""
    shared = _shown(key)
    game, puzzle = shared.game, shared.puzzle
    sketch, kicker = (
        game.looks.sketch(puzzle, game.rules.start(puzzle)),
        f"{puzzle.size} {game.name}",
    )
    response = preview_response(preview(sketch, kicker, "For you", shared.profile.grade.slug))
    response["X-Robots-Tag"] = UNINDEXED
    return response


@metered
@require_POST
def submit(request: Request, key: str) -> HttpResponse:
    shared = _own(request, key)
    if not request.user.is_authenticated:
        raise Problem("Sign in to submit a puzzle.", 403)
    author = valid(CreditForm(request.POST)).credit.author
    throttle_player(request, "submissions")
    messages.info(request, sharing.submit(shared, author))
    return redirect(shared)


@require_POST
def delete(request: Request, key: str) -> HttpResponse:
    _own(request, key).delete()
    messages.info(request, "The puzzle is deleted, and its link no longer works.")
    return redirect("make")


def _link(key: str) -> SharedPuzzle:
    if shared := SharedPuzzle.objects.filter(key=key).select_related("curation").first():
        return shared
    raise Problem(NO_SUCH_LINK, 404)


def _shown(key: str) -> SharedPuzzle:
    if (shared := _link(key)).hidden:
        raise Problem(WITHDRAWN, 404)
    return shared


def _own(request: Request, key: str) -> SharedPuzzle:
    shared, player = _link(key), player_of(request)
    if player is None or player.pk != shared.maker_id:
        raise Problem("Only the puzzle’s maker can do this.", 403)
    return shared
