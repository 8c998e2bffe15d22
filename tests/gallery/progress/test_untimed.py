"""A win whose clock measured nothing has no time, anywhere."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from gallery.community.rankings.models import BestTime
from gallery.community.rankings.times import recount_times
from gallery.editing.curation.stats import stats_of
from gallery.play import attempts
from gallery.play.attempts import Subject
from gallery.play.models import Attempt
from gallery.progress import totals
from gallery.progress.models import Solve
from gallery.progress.pace import TIMED, time_of
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from solver.core.profile import Grade
from tests.community import client_of, member, solve, stored_totals
from tests.playing import entry_of, send, winning_moves


def migrate(app):
    module = import_module(f"gallery.{app}.migrations.0003_untimed_wins")
    for operation in module.Migration.operations:
        operation.code(apps, SimpleNamespace(connection=connection))


def win_in_one_gesture(player, entry, milliseconds):
    """The page's clock has run a little by the time that the gesture is sent."""
    attempt = attempts.begin(player, Subject.of(entry))
    Attempt.objects.filter(pk=attempt.pk).update(created_at=timezone.now() - timedelta(seconds=5))
    gesture = {"moves": winning_moves(entry.game, entry.puzzle), "at": milliseconds}
    return send(client_of(player), entry, [gesture])


def easy_numbers(series):
    """Some that take more than one move."""
    shelf = Shelf(series)
    entries = shelf.entries(shelf.select(Filters(grades=(Grade.EASY,)))[:20])
    return [entry.number for entry in entries if len(winning_moves(entry.game, entry.puzzle)) > 2]


@pytest.mark.parametrize("milliseconds", [3, 400])
def test_a_win_in_one_gesture_is_a_solve_with_no_time(db, series, milliseconds):
    ada, (slow, quick, *_) = member("ada"), easy_numbers(series)
    solve(ada, series, slow, seconds=20)
    page = win_in_one_gesture(ada, entry_of(series, quick), milliseconds).text
    assert Attempt.objects.get(number=quick).milliseconds == milliseconds
    assert "Solved" in page
    assert "<dt>Time</dt>" not in page
    assert "personal best" not in page
    assert ada.solves.get(number=quick).milliseconds == 0
    assert ada.ledgers.get().best == {"easy": [20_000, slow]}
    assert stats_of([entry_of(series, quick)])[0].median_time == "–"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"clicks": 2, "milliseconds": 100}, 100),
        ({"clicks": 2, "milliseconds": 99}, 0),
        ({"clicks": 1}, 0),
        ({"clicks": 2, "clock_jumped": True}, 0),
    ],
)
def test_the_query_and_the_function_agree_on_what_has_a_time(nonograms, fields, expected):
    solve(member("ada"), nonograms, 1)
    Attempt.objects.update(**fields)
    assert time_of(Attempt.objects.get()) == expected
    assert Attempt.objects.filter(TIMED).exists() == bool(expected)


@pytest.mark.slow
def test_a_stored_best_with_no_time_gives_way_to_the_next_best(transactional_db, mines, nonograms):
    ada, (quick, *slow) = member("ada"), easy_numbers(mines)
    win_in_one_gesture(ada, entry_of(mines, quick), 400)
    win_in_one_gesture(ada, entry_of(nonograms, easy_numbers(nonograms)[0]), 400)
    for seconds, number in enumerate(slow[:2], 20):
        solve(ada, mines, number, seconds)
    right = stored_totals()
    assert Solve.objects.filter(milliseconds=0).update(milliseconds=400) == 2
    totals.recount_players([ada.pk])
    assert ada.ledgers.get(series=mines).best == {"easy": [400, quick]}
    try:
        call_command("migrate", "progress", "0002", verbosity=0)
    finally:
        call_command("migrate", verbosity=0)
    assert ada.solves.filter(milliseconds=0).count() == 2
    assert stored_totals() == right


def test_a_stored_ranked_time_of_one_click_gives_way_to_the_next_best(nonograms):
    ada, noon = member("ada"), timezone.now().replace(hour=12)
    quick = solve(ada, nonograms, 1, seconds=10, end=noon)
    solve(ada, nonograms, 2, seconds=30, end=noon - timedelta(days=30))
    free = {"subject": "play/no-guess/9x9-10", "rule_set": "no-guess", "covered": True}
    Attempt.objects.update(current=False, series=None, number=None, **free)
    recount_times([ada.pk])
    times = BestTime.objects.values_list("span", "start", "milliseconds")
    assert times.get(span="all")[2] == 10_000
    Attempt.objects.filter(pk=quick.pk).update(clicks=1)
    migrate("community.rankings")
    migrated = set(times.all())
    assert {milliseconds for _, _, milliseconds in migrated} == {30_000}
    recount_times([ada.pk])
    assert set(times.all()) == migrated


def test_a_win_of_one_click_has_no_rate_and_loses_the_one_that_was_stored(every_minesweeper):
    ada = member("ada")
    win_in_one_gesture(ada, entry_of(every_minesweeper, 34910), 400)
    win = ada.attempts.get()
    figures = dict(win.review["figures"])
    assert list(figures) == ["3BV cleared", "Efficiency"]
    win.review["figures"]["3BV/s"] = "2.50"
    win.save()
    migrate("progress")
    assert ada.attempts.get().review["figures"] == figures
