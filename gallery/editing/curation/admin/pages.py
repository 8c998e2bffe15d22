"""What the admin's own pages share: their frame, their guard, and a puzzle's previews."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from itertools import islice
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.http import require_http_methods

from gallery.editing.curation.editor_verdict import tags_of
from gallery.play.templatetags.boards import thumbnail
from gallery.site.metering import metered
from solver.core.limits import WEB_BUDGET, OutOfBudget, Refusal
from solver.core.play import Hint
from solver.core.profile import Profile, tags_in
from solver.game import Game

MOST_STEPS_TOLD = 100

# For the forms of drafts and of published puzzles.
PUBLIC_LABELS = {"note": "Public note", "secret_title": "Title"}
PUBLIC_HELP = {
    "note": "Everyone who opens the puzzle reads this beside the board, so give nothing away.",
    "title": "Shown before it is solved, except among the pictures and on a daily.",
}


class MeteredAdmin(admin.ModelAdmin[Any]):
    """For a model whose pages or actions run the solver, as even a preview of a solution does."""

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return _metered(request, super().changelist_view, *args, **kwargs)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return _metered(request, super().changeform_view, *args, **kwargs)


@metered
def _metered(
    request: HttpRequest, view: Callable[..., HttpResponse], *args: Any, **kwargs: Any
) -> HttpResponse:
    response = view(request, *args, **kwargs)
    # The admin renders lazily, and its templates draw the previews.
    return response.render() if isinstance(response, TemplateResponse) else response


def route(pattern: str, view: Callable[..., HttpResponse], name: str, right: str) -> URLPattern:
    """A page of the admin for staff who have a right."""

    @wraps(view)
    @require_http_methods(["GET", "HEAD", "POST"])
    def guarded(request: HttpRequest, **kwargs: object) -> HttpResponse:
        if not request.user.has_perm(right):
            raise PermissionDenied
        return view(request, **kwargs)

    return path(pattern, admin.site.admin_view(guarded), name=name)


def page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    return render(request, template, admin.site.each_context(request) | {"title": title} | context)


def puzzle_url(address: str) -> str:
    """Any puzzle's page in the admin, whether or not it has been curated."""
    return reverse("admin:puzzles_curation_change", args=[address])


def preview(game: Game[Any], puzzle: Any) -> SafeString:
    """A puzzle's thumbnail in the admin, as its solver would see it.

    Curators know a puzzle best by what it leaves behind, such as a nonogram's picture.
    """
    try:
        picture = thumbnail(game, puzzle, solved=True)
    except Refusal:  # A draft that no longer passes must still be listed, to be deleted.
        picture = thumbnail(game, puzzle)
    return format_html(
        '<span class="preview">{}<span class="visually-hidden">Open</span></span>', picture
    )


def grade_of(profile: Profile) -> SafeString:
    return format_html('<span class="grade {0}">{0}</span>', profile.grade.slug)


def techniques_of(game: Game[Any], profile: Profile) -> str:
    return ", ".join(tag.name for tag in tags_of(game, profile))


def dossier(game: Game[Any], puzzle: Any, profile: Profile) -> dict[str, Any]:
    """What admin/curation/parts/dossier.html needs."""
    certification = game.engine.certify(puzzle, WEB_BUDGET)
    certificate = certification.certificate
    patterns = tags_in(certification.patterns, game.patterns)
    steps: list[Hint] = []
    with suppress(OutOfBudget):
        steps.extend(
            islice(game.explaining.walkthrough(puzzle, certificate, WEB_BUDGET), MOST_STEPS_TOLD)
        )
    return {
        "game": game,
        "puzzle": puzzle,
        "solution": game.rules.solution(puzzle) if certification.profile else "",
        "facts": {
            "Grade": grade_of(profile),
            "Difficulty": certification.difficulty or "Past the work limit of a page",
            "Techniques": techniques_of(game, profile),
            **({"Patterns": ", ".join(tag.name for tag in patterns)} if patterns else {}),
            game.effort(puzzle.size).capitalize(): profile.effort,
            game.marks.name: profile.marks,
            **game.figures(puzzle),
        },
        "certificate": certificate,
        "steps": steps,
    }
