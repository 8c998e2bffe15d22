import re
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from gallery.learn.lessons.path import LEARNT, paths_of
from gallery.learn.lessons.syllabus import Syllabus
from gallery.learn.tutorial.tutorials import TUTORIALS
from gallery.play.attempts import Subject
from gallery.play.views import play_context
from gallery.players.identity import player_of
from gallery.site.errors import Problem
from gallery.site.metering import metered
from gallery.site.request import Request
from puzzles.catalogue import Entry
from solver.core.profile import Tag
from solver.games import GAMES

PUZZLE = re.compile(r"([^/]+)/([0-9]{1,9})")
"""A puzzle within its game, such as `5x5/1234`."""


@require_safe
def contents(request: Request) -> HttpResponse:
    paths = paths_of(player_of(request))
    syllabuses = [(Syllabus(game), path) for game, path in paths.items()]
    context = {"syllabuses": syllabuses, "learnt": LEARNT, "tutorials": TUTORIALS}
    return render(request, "learn/lessons/contents.html", context)


@metered
@require_safe
def lesson(request: Request, kind: str, slug: str) -> HttpResponse:
    syllabus = Syllabus(GAMES[kind])
    lessons = syllabus.lessons
    place = _place_or_404(syllabus, lessons, slug)
    context = {
        "game": syllabus.game,
        "lesson": lessons[place],
        "previous": lessons[place - 1] if place else None,
        "following": next(iter(lessons[place + 1 :]), None),
    }
    if lessons[place] in syllabus.game.techniques:
        stage = paths_of(player_of(request))[syllabus.game].stages[place]
        context |= {"stage": stage} | _practice(request, syllabus, lessons[place])
    # A lesson that nobody has written still has its technique's idea and an example.
    return render(
        request, [f"learn/lessons/{kind}/{slug}.html", "learn/lessons/lesson.html"], context
    )


@require_safe
def another(request: Request, kind: str, slug: str) -> HttpResponse:
    """Back to a lesson, with the next puzzle on which to practise it."""
    syllabus = Syllabus(GAMES[kind])
    techniques = syllabus.game.techniques
    technique = techniques[_place_or_404(syllabus, techniques, slug)]
    last = _named_puzzle(request, syllabus, technique)
    url = reverse("lesson", args=[kind, slug])
    if entry := syllabus.another(technique, last, player_of(request)):
        return redirect(f"{url}?puzzle={entry.series.shape}/{entry.number}#try")
    messages.info(request, "No other puzzle is left to solve for this lesson.")
    return redirect(url)


def _place_or_404(syllabus: Syllabus, lessons: tuple[Tag, ...], slug: str) -> int:
    slugs = [tag.slug for tag in lessons]
    if slug not in slugs:
        raise Problem(f"{syllabus.game} has no such lesson.", 404)
    return slugs.index(slug)


def _named_puzzle(request: Request, syllabus: Syllabus, technique: Tag) -> Entry | None:
    """The practice puzzle that the address names. Any other leaves the choice to the lesson."""
    match = PUZZLE.fullmatch(request.GET.get("puzzle", ""))
    return syllabus.find(technique, match[1], int(match[2])) if match else None


def _practice(request: Request, syllabus: Syllabus, technique: Tag) -> dict[str, Any]:
    entry, uses = _named_puzzle(request, syllabus, technique), syllabus.practice(technique)
    example = syllabus.example_of(technique, entry) if entry else syllabus.example(technique)
    context = {
        "uses": uses,
        "total": sum(use.puzzles for use in uses),
        "query": syllabus.practice_query(technique),
        "example": example,
    }
    return context | (play_context(request, Subject.of(example.entry)) if example else {})
