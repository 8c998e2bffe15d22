from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.learning.syllabus import Syllabus
from gallery.play.attempts import Subject
from gallery.play.views import play_context
from gallery.web.errors import Problem
from gallery.web.metering import metered
from gallery.web.request import Request
from solver.games import GAMES
from solver.profile import Tag


@require_safe
def contents(request: Request) -> HttpResponse:
    syllabi = [Syllabus(game) for game in GAMES.values()]
    return render(request, "learning/contents.html", {"syllabi": syllabi})


@metered
@require_safe
def lesson(request: Request, kind: str, slug: str) -> HttpResponse:
    syllabus = Syllabus(GAMES[kind])
    lessons = syllabus.lessons
    place = next((place for place, tag in enumerate(lessons) if tag.slug == slug), None)
    if place is None:
        raise Problem(f"{syllabus.game} has no such lesson.", 404)
    context = {
        "game": syllabus.game,
        "lesson": lessons[place],
        "previous": lessons[place - 1] if place else None,
        "following": next(iter(lessons[place + 1 :]), None),
    }
    if lessons[place] in syllabus.game.techniques:
        context |= _practice(request, syllabus, lessons[place])
    # A lesson that nobody has written still has its technique's idea and an example.
    return render(request, [f"learning/{kind}/{slug}.html", "learning/lesson.html"], context)


def _practice(request: Request, syllabus: Syllabus, technique: Tag) -> dict[str, Any]:
    uses, example = syllabus.uses(technique), syllabus.example(technique)
    context = {"uses": uses, "total": sum(use.puzzles for use in uses), "example": example}
    return context | (play_context(request, Subject.of(example.entry)) if example else {})
