"""Hints alone win a puzzle of every grade of every default series.

Small boards go through the site's views. Large ones take thousands of hints between them, so they
make the views' calls directly.
"""

from contextlib import closing

import pytest
from django.urls import reverse

from gallery.play.models import Attempt
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from puzzles.publishing import census_series, publish
from puzzles.stocking import CENSUS_SIZE, PLANS, SEED
from solver.core.limits import COMMAND_BUDGET, WEB_BUDGET
from solver.core.profile import Grade
from solver.games import GAMES
from solver.generation.recipe import Recipe
from solver.generation.streams import drawn
from solver.generation.vetting import vet
from tests.games import WITH_CENSUS
from tests.playing import HTMX, attempt_in, entry_of, send

SMALL = [plan for plan in PLANS if plan.shape.size.area <= 100]
LARGE = [plan for plan in PLANS if plan not in SMALL]

pytestmark = pytest.mark.parametrize("grade", Grade, ids=lambda g: g.slug)


def follow_hints(client, entry):
    attempt = attempt_in(send(client, entry, []))
    while not attempt.is_over:
        hint = client.post(reverse("hint", args=[attempt.pk]), headers=HTMX).context["hint"]
        before = attempt.view
        attempt = attempt_in(send(client, entry, hint.moves, attempt.move_count))
        assert attempt.view != before
    assert Attempt.objects.won().filter(pk=attempt.pk, helped=True, pure=False).exists()


@pytest.mark.parametrize("game", WITH_CENSUS.values(), ids=WITH_CENSUS)
def test_hints_alone_win_in_a_census(client, db, game, grade):
    shelf = Shelf(census_series(game, CENSUS_SIZE))
    first, second = shelf.entries(shelf.select(Filters(grades=(grade,)))[:2])
    follow_hints(client, first)
    follow_hints(client, second)


def name_of(plan):
    return f"{plan.kind}/{plan.shape}"


def first_record(plan, grade):
    with closing(drawn(GAMES[plan.kind], Recipe(plan.shape, grade), SEED)) as puzzles:
        first = next(puzzles)
    assert first.profile.grade is grade
    return first.record


@pytest.mark.parametrize("plan", SMALL, ids=name_of)
def test_hints_alone_win_a_small_board(client, db, plan, grade):
    (published,) = publish([vet(first_record(plan, grade), COMMAND_BUDGET)])
    follow_hints(client, entry_of(published.series))


@pytest.mark.parametrize("plan", LARGE, ids=name_of)
@pytest.mark.slow
def test_hints_alone_win_a_large_board(plan, grade):
    game = GAMES[plan.kind]
    puzzle = game.read(first_record(plan, grade))
    view = game.rules.start(puzzle)
    while hint := game.explaining.hint(puzzle, view, WEB_BUDGET):
        before = view
        for move in hint.moves:
            view = game.rules.apply(puzzle, view, move)
        assert view != before
    assert game.rules.outcome(puzzle, view) == "won"
