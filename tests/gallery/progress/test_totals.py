from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from threading import Barrier
from unittest.mock import patch

import pytest
from django.core.management import call_command
from django.db import connection

from gallery.hosting import batches
from gallery.play import attempts, referee
from gallery.play.attempts import Subject
from gallery.play.help import note_help
from gallery.play.models import Attempt, HelpKind
from gallery.progress import ledgers
from gallery.progress.models import Ledger, Sheet, Solve, Tally
from gallery.progress.standing import Standing
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from solver.core.profile import Grade
from tests.community import guest, member, merge, solve, stored_totals
from tests.playing import entry_of, winning_moves

SUNDAY = datetime(2025, 3, 2, 23, 59, tzinfo=UTC)


def take_hint(player, series, number):
    note_help(player.pk, HelpKind.HINT, f"{series.slug}/{number}")


def assert_recount_agrees():
    before = stored_totals()
    call_command("recount")
    assert stored_totals() == before


def test_a_ledger_counts_each_grade_and_technique_and_keeps_the_best_unaided_time(nonograms):
    ada, numbers = member("ada"), range(1, 9)
    take_hint(ada, nonograms, 1)
    for number in numbers:
        solve(ada, nonograms, number, seconds=10 * number)
    entries = [entry_of(nonograms, number) for number in numbers]
    slugs = [[e.profile.grade.slug, *(tag.slug for tag in e.techniques)] for e in entries]
    ledger = ada.ledgers.get()
    assert ledger.solved == sum(map(Counter, slugs), Counter())
    assert ledger.pure == sum(map(Counter, slugs[1:]), Counter())
    best = {e.profile.grade.slug: [10_000 * e.number, e.number] for e in reversed(entries[1:])}
    assert ledger.best == best


def test_tallies_turn_over_at_midnight_and_on_monday(nonograms):
    ada = member("ada")
    solve(member("bob"), nonograms, 2, end=SUNDAY)
    solve(ada, nonograms, 1, end=SUNDAY)
    solve(ada, nonograms, 2, end=SUNDAY + timedelta(minutes=1))
    solve(ada, nonograms, 3, seconds=0.01, end=SUNDAY + timedelta(days=2))
    tallies = Tally.objects.filter(player=ada)
    assert set(tallies.values_list("span", "start", "solves", "ranked", "firsts")) == {
        ("today", date(2025, 3, 2), 1, 1, 1),
        ("today", date(2025, 3, 3), 1, 1, 0),
        ("today", date(2025, 3, 4), 1, 0, 0),
        ("week", date(2025, 2, 24), 1, 1, 1),
        ("week", date(2025, 3, 3), 2, 1, 0),
        ("all", date.min, 3, 2, 1),
    }


def test_a_win_whose_totals_fail_leaves_nothing(nonograms):
    with patch.object(ledgers, "append", side_effect=OSError), pytest.raises(OSError):  # noqa: PT011
        solve(member("ada"), nonograms, 1)
    assert not Solve.objects.exists()
    assert not Attempt.objects.won().exists()
    assert not any(stored_totals().values())


def test_winning_a_puzzle_again_counts_nothing_twice(nonograms):
    ada = member("ada")
    won = solve(ada, nonograms, 1)
    before = stored_totals()
    attempts.restart(won)
    solve(ada, nonograms, 1, seconds=5)
    assert stored_totals() == before


@pytest.mark.django_db(transaction=True)
def test_of_eight_who_win_at_once_exactly_one_is_first(nonograms):
    entry, players = entry_of(nonograms), [guest() for _ in range(8)]
    begun = [attempts.begin(player, Subject.of(entry)) for player in players]
    moves, line = winning_moves(entry.game, entry.puzzle), Barrier(len(players))

    def race(attempt):
        line.wait()
        try:
            referee.play(attempt, 0, moves)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(players)) as pool:
        list(pool.map(race, begun))
    assert list(Solve.objects.order_by("pk").values_list("first", flat=True)) == [1] + [0] * 7
    assert ledgers.read(Ledger.objects.get(player=None)).tolist() == [1]
    assert_recount_agrees()


@pytest.mark.parametrize("order", [1, -1])
def test_a_merge_keeps_the_earlier_solve_of_a_puzzle_and_its_credit(nonograms, order):
    ada, visitor = member("ada"), guest()
    for player, seconds in zip([ada, visitor][::order], (50, 20), strict=True):
        solve(player, nonograms, 1, seconds)
    solve(visitor, nonograms, 2)
    merge(visitor, ada)
    kept = ada.solves.values_list("number", "first", "milliseconds")
    assert set(kept) == {(1, True, 50_000), (2, True, 60_000)}
    assert Solve.objects.count() == 3
    assert Tally.objects.get(span="all").firsts == 2
    assert_recount_agrees()


@pytest.mark.parametrize("order", [1, -1])
def test_help_under_one_name_counts_against_a_later_solve_under_the_other(nonograms, order):
    ada, visitor = member("ada"), guest()
    helped, solver = [ada, visitor][::order]
    take_hint(helped, nonograms, 1)
    solve(solver, nonograms, 1)
    assert solver.solves.get().pure
    merge(visitor, ada)
    assert ada.solves.values_list("helped", "pure").get() == (True, False)
    assert ada.ledgers.values_list("pure", "best").get() == ({}, {})
    assert_recount_agrees()


def test_help_after_a_solve_does_not_count_against_it(nonograms):
    ada, visitor = member("ada"), guest()
    solve(ada, nonograms, 1)
    take_hint(visitor, nonograms, 1)
    merge(visitor, ada)
    assert ada.solves.get().pure


def test_recount_restores_totals_that_were_damaged(mines, nonograms, monkeypatch):
    monkeypatch.setattr(ledgers, "SHEET_LENGTH", 2)
    monkeypatch.setattr(batches, "LENGTH", 1)
    players = [member("ada"), member("bob"), guest()]
    for turn in range(18):
        series, end = (mines, nonograms)[turn % 2], SUNDAY + timedelta(hours=11 * turn)
        solve(players[turn % 3], series, turn % 7 + 1, seconds=turn, end=end)
    players[1].user.delete()
    before = stored_totals()
    Tally.objects.update(ranked=99)
    Ledger.objects.filter(series=mines).update(count=1, best={})
    Sheet.objects.filter(position=1).delete()
    call_command("recount")
    assert stored_totals() == before
    assert before["ledgers"][mines.pk, None][0] == [1, 2, 3, 4, 5, 6, 7]


def test_a_kept_copy_of_a_long_ledger_follows_solves_and_recounts(nonograms, monkeypatch):
    monkeypatch.setattr(ledgers, "SHEET_LENGTH", 1)
    ada, shelf, numbers = member("ada"), Shelf(nonograms), []
    for number in (40, 7, 23, 2, 99):
        solve(ada, nonograms, number)
        numbers = sorted([*numbers, number])
        solved = Standing(shelf, ada).solved
        for grade in Grade:
            graded = [one for one in numbers if shelf.profile(one).grade == grade]
            assert shelf.select(Filters(grades=(grade,)), solved)[:] == graded
    ada.solves.filter(number=7).update(player=None)
    call_command("recount")
    assert Standing(shelf, ada).solved.numbers.tolist() == [2, 23, 40, 99]
