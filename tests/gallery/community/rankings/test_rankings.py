from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from gallery.community.daily.models import Daily
from gallery.community.rankings.leaderboards import title_of
from gallery.community.rankings.models import BestTime
from gallery.community.rankings.tables import PLACES, stopwatch
from gallery.play import attempts, referee
from gallery.play.attempts import Subject
from gallery.play.help import note_help
from gallery.play.models import Attempt, HelpKind
from solver.core.grid import Size
from solver.core.play import Move
from solver.minesweeper.game import MINESWEEPER
from solver.minesweeper.puzzle import Minefield
from tests.community import at, client_of, finish, guest, member, merge, solve, stored_totals
from tests.playing import entry_of, winning_moves

# A Wednesday to come, so that all that the real clock stamps is earlier.
NOW = timezone.now().replace(2098, 1, 8, 12, 0, 0, 0)
DAILY = "Nonogram, 4×4 easy"


def table(client, title, span="all"):
    with at(NOW):
        slugs = [choice.slug for choice in client.get("/rankings/").context["choices"]]
        pages = [client.get("/rankings/", {"table": slug, "span": span}) for slug in slugs]
    assert all(page.text.count("<table") <= 1 for page in pages)
    (found,) = (page.context["table"] for page in pages if page.context["table"].title == title)
    return [row[:3] for row in found.rows]


@pytest.fixture
def daily(nonograms):
    entry = entry_of(nonograms)
    Daily.objects.create(kind="nonogram", day=NOW.date(), record=entry.puzzle.record(), code=0)
    return Subject(f"daily/nonogram/{NOW.date()}", entry.game, entry.puzzle, covered=True)


def race(player, subject, seconds=30, end=NOW):
    with at(end - timedelta(seconds=seconds)):
        attempt = attempts.begin(player, subject)
    return finish(attempt, winning_moves(subject.game, subject.puzzle), seconds, end)


def free_game(player, seconds, rule_set="no-guess"):
    board = Minefield.placeholder(Size(9, 9), 10)
    subject = Subject(f"play/{rule_set}/9x9-10", MINESWEEPER, board, rule_set=rule_set)
    attempt = attempts.restart(attempts.begin(player, subject))
    with at(NOW - timedelta(seconds=seconds)):
        attempt = referee.play(attempt, 0, [Move("reveal", 4, 4)]).attempt
    safe = [cell for cell, holds in enumerate(attempt.puzzle.layout) if holds != "*"]
    with at(NOW):
        referee.play(attempt, 1, [Move("reveal", *divmod(cell, 9)) for cell in safe])


def test_each_span_ranks_its_own_solves_and_equals_share_a_rank(client, nonograms):
    ada, bob = member("ada"), member("bob")
    for player, number, days in ((ada, 1, 9), (ada, 2, 2), (bob, 1, 1), (bob, 3, 0), (ada, 3, 0)):
        solve(player, nonograms, number, end=NOW - timedelta(days))
    assert table(client, "Most solved", "today") == [(1, "ada", "1"), (1, "bob", "1")]
    assert table(client, "Most first solves", "today") == [(1, "bob", "1")]
    assert table(client, "Most solved", "week") == [(1, "ada", "2"), (1, "bob", "2")]
    assert table(client, "Most solved", "all") == [(1, "ada", "3"), (2, "bob", "2")]


def test_a_hasty_solve_is_kept_but_not_ranked(client, nonograms, daily):
    ada = member("ada")
    solve(ada, nonograms, 1, seconds=0.01)
    race(ada, daily, seconds=0.01)
    assert ada.solves.get().first
    assert table(client, "Most solved") == table(client, "Most first solves") == []
    assert table(client, DAILY) == []


def test_whoever_is_not_among_the_leaders_sees_their_own_score(client, nonograms):
    visitor = guest()
    for player in (visitor, *(member(f"player{place}") for place in range(PLACES + 1))):
        solve(player, nonograms, 1)
    rows = client_of(visitor).get("/rankings/?span=all").context["table"].rows
    assert [row.name for row in rows] == [*(f"player{place}" for place in range(PLACES)), "You"]
    assert len(table(client, "Most solved")) == PLACES


def test_the_daily_is_ranked_by_the_servers_time(client, daily):
    race(member("ada"), daily, 61.25)
    race(member("bob"), daily, 9)
    assert table(client, DAILY, "today") == [(1, "bob", "9.00 s"), (2, "ada", "1:01.25")]


def test_a_daily_s_time_is_compared_only_with_times_on_the_same_board(client, daily, nonograms):
    monday = NOW - timedelta(2)
    small = Daily.objects.create(
        kind="nonogram", day=monday.date(), record=entry_of(nonograms, 2).puzzle.record(), code=0
    )
    race(member("bob"), replace(daily, path=small.path), 9, end=monday)
    race(member("ada"), daily, 60)
    for span in ("today", "week", "all"):
        assert table(client, DAILY, span) == [(1, "ada", "1:00.00")]
    for path, leader in ((small.path, "bob"), (daily.path, "ada")):
        with at(NOW):
            assert f'href="/rankings/{path}/"' in client.get(f"/{path}/").text
            rows = client.get(f"/rankings/{path}/").context["table"].rows
        assert [row.name for row in rows] == [leader]


@pytest.mark.parametrize("flaw", ["hint", "walkthrough", "second go", "uncovered", "late"])
def test_a_time_counts_only_for_an_unaided_first_go_at_a_covered_board(daily, flaw):
    ada = member("ada")
    if flaw in HelpKind.values:
        note_help(ada.pk, HelpKind(flaw), daily.path, at=NOW - timedelta(hours=1))
    if flaw == "second go":
        attempts.restart(attempts.begin(ada, daily))
        Attempt.objects.update(covered=True)
    subject = replace(daily, covered=flaw != "uncovered")
    race(ada, subject, end=NOW + timedelta(days=flaw == "late"))
    assert not BestTime.objects.exists()


def test_every_free_game_is_a_first_attempt_and_the_best_is_kept(client, db):
    ada, visitor = member("ada"), guest()
    for player, seconds in ((ada, 40), (ada, 30), (ada, 50), (visitor, 20)):
        free_game(player, seconds)
    free_game(ada, 10, "classic")
    assert table(client, "No-guess Beginner") == [(1, "ada", "30.00 s")]
    merge(visitor, ada)
    assert table(client, "No-guess Beginner") == [(1, "ada", "20.00 s")]
    before = stored_totals()
    BestTime.objects.update(milliseconds=1)
    call_command("recount")
    assert stored_totals() == before


def test_a_guests_time_is_ranked_once_they_sign_in(client, daily):
    ada, visitor = member("ada"), guest()
    race(visitor, daily)
    assert table(client, DAILY) == []
    merge(visitor, ada)
    assert table(client, DAILY) == [(1, "ada", "30.00 s")]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("merged", ["before the win", "after the win"])
def test_a_look_at_the_board_under_another_name_unranks_a_time(daily, order, merged):
    ada, visitor = member("ada"), guest()
    scout, racer = [ada, visitor][::order]
    attempts.begin(racer, daily)
    attempts.begin(scout, daily)
    if merged == "after the win":
        race(racer, daily)
        assert BestTime.objects.exists()
    merge(visitor, ada)
    if merged == "before the win":
        race(ada, daily)
    assert not BestTime.objects.exists()


def test_a_go_begun_after_the_win_leaves_its_time_ranked(client, daily):
    ada, visitor = member("ada"), guest()
    race(ada, daily)
    race(visitor, daily, seconds=5, end=NOW + timedelta(hours=1))
    visitor.attempts.update(created_at=NOW + timedelta(minutes=59))
    merge(visitor, ada)
    assert table(client, DAILY) == [(1, "ada", "30.00 s")]


def test_staff_can_strike_a_player_and_reinstate_them(client, admin_client, daily):
    ada = member("ada")
    race(ada, daily)
    for action, rows in (("strike", 0), ("reinstate", 1)):
        form = {"action": action, "_selected_action": ada.pk}
        assert admin_client.post("/admin/players/player/", form, follow=True).status_code == 200
        assert len(table(client, DAILY)) == rows


def test_an_unknown_span_is_refused_by_name(client, db):
    answer = client.get("/rankings/?span=year")
    assert answer.status_code == 400
    assert "today, week, all" in answer.text


def test_times_and_courses_read_as_people_say_them():
    assert [stopwatch(time) for time in (59_999, 60_000)] == ["59.99 s", "1:00.00"]
    assert title_of("play/really-optimistic/12x8-20") == "Really optimistic 12×8 with 20"
