from datetime import timedelta

import pytest
from django.core.management import call_command

from gallery.community.daily.choosing import daily_on
from gallery.community.daily.models import today
from gallery.community.rankings.leaderboards import title_of
from gallery.community.rankings.models import BestTime
from gallery.community.rankings.speed import stopwatch
from gallery.community.rankings.tables import PLACES
from gallery.play import attempts
from tests.community import (
    NOW,
    at,
    client_of,
    free_game,
    guest,
    member,
    merge,
    solve,
    stored_totals,
)

BEGINNER = "No-guess Beginner"


def table(client, title, span="all"):
    with at(NOW):
        slugs = [choice.slug for choice in client.get("/rankings/").context["choices"]]
        pages = [client.get("/rankings/", {"table": slug, "span": span}) for slug in slugs]
    assert all(page.text.count("<table") <= 1 for page in pages)
    (found,) = (page.context["table"] for page in pages if page.context["table"].title == title)
    return [row[:3] for row in found.rows]


def test_each_span_ranks_its_own_solves_and_equals_share_a_rank(client, nonograms):
    ada, bob = member("ada"), member("bob")
    for player, number, days in ((ada, 1, 9), (ada, 2, 2), (bob, 1, 1), (bob, 3, 0), (ada, 3, 0)):
        solve(player, nonograms, number, end=NOW - timedelta(days))
    assert table(client, "Most solved", "today") == [(1, "ada", "1"), (1, "bob", "1")]
    assert table(client, "Most first solves", "today") == [(1, "bob", "1")]
    assert table(client, "Most solved", "week") == [(1, "ada", "2"), (1, "bob", "2")]
    assert table(client, "Most solved", "all") == [(1, "ada", "3"), (2, "bob", "2")]


def test_a_hasty_solve_is_kept_but_not_ranked(client, nonograms):
    ada = member("ada")
    solve(ada, nonograms, 1, seconds=0.01)
    free_game(ada, 0.1)
    assert ada.solves.get().first
    assert table(client, "Most solved") == table(client, "Most first solves") == []
    assert table(client, BEGINNER) == []


def test_whoever_is_not_among_the_leaders_sees_their_own_score(client, nonograms):
    visitor = guest()
    for player in (visitor, *(member(f"player{place}") for place in range(PLACES + 1))):
        solve(player, nonograms, 1)
    rows = client_of(visitor).get("/rankings/?span=all").context["table"].rows
    assert [row.name for row in rows] == [*(f"player{place}" for place in range(PLACES)), "You"]
    assert len(table(client, "Most solved")) == PLACES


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


def test_staff_can_strike_a_player_and_reinstate_them(client, admin_client):
    ada = member("ada")
    free_game(ada, 30)
    for action, rows in (("strike", 0), ("reinstate", 1)):
        form = {"action": action, "_selected_action": ada.pk}
        assert admin_client.post("/admin/players/player/", form, follow=True).status_code == 200
        assert len(table(client, BEGINNER)) == rows


def test_an_unknown_span_is_refused_by_name(client, db):
    answer = client.get("/rankings/?span=year")
    assert answer.status_code == 400
    assert "today, week, all" in answer.text


def test_times_and_courses_read_as_people_say_them():
    assert [stopwatch(time) for time in (59_999, 60_000)] == ["59.99 s", "1:00.00"]
    assert title_of("play/really-optimistic/12x8-20") == "Really optimistic 12×8 with 20"


@pytest.mark.parametrize(("account_saw_it", "times"), [(False, 1), (True, 0)])
def test_a_guest_s_time_at_a_ranked_daily_stands_unless_both_names_had_the_board(
    db, account_saw_it, times
):
    ada, visitor, daily = member("ada"), guest(), daily_on("minesweeper", today())
    old = {"leaderboard": "daily/minesweeper", "subject": daily.path, "won_at": NOW}
    visitor.best_times.create(span="today", start=daily.day, milliseconds=900, score=900, **old)
    if account_saw_it:
        attempts.begin(ada, daily.subject)
    merge(visitor, ada)
    call_command("recount")
    assert ada.best_times.count() == times


@pytest.mark.parametrize("table", ["solved", "race-nonogram"])
def test_a_guest_is_promised_only_what_a_table_can_count(client, db, table):
    page = client.get(f"/rankings/?table={table}").text
    assert ("as a guest counts" in page, "Sign up</a> to race" in page) == (
        table == "solved",
        table != "solved",
    )
