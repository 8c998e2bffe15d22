from datetime import date, timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.utils import timezone

from gallery.community.daily.choosing import WEEK, choose_ahead, daily_on
from gallery.community.daily.models import Daily, today
from gallery.community.daily.streaks import Streak, streak_in
from gallery.play.models import Attempt
from gallery.players.models import Player
from puzzles.models import Puzzle
from puzzles.publishing import publish
from solver.core.limits import COMMAND_BUDGET, Refusal
from solver.generation.vetting import vet
from tests.playing import HTMX, send, sign_in, win, winning_moves

pytestmark = pytest.mark.django_db

MONDAY = date(2030, 1, 7)


def start_and_win(client, daily):
    client.post(daily.get_absolute_url())
    win(client, daily)


def schedule(client, draft, day):
    return client.post("/admin/daily/daily/add/", {"day": day, "draft": draft.pk})


def test_a_day_s_puzzles_are_chosen_once_and_browsing_makes_nothing_else(client):
    client.get("/daily/")
    chosen = list(Daily.objects.values())
    Client().get("/daily/")
    assert [one["kind"] for one in chosen] == list(WEEK)
    assert list(Daily.objects.values()) == chosen
    assert not Player.objects.exists()
    assert not Puzzle.objects.exists()


@pytest.mark.parametrize("kind", WEEK)
def test_each_day_of_the_week_is_harder_or_larger_than_the_last(go_to, kind):
    week = []
    for days in range(7):
        go_to(days)
        daily = daily_on(kind, today())
        week.append((daily.profile.grade, daily.puzzle.size.area))
    assert week == sorted(set(week))


def test_the_board_is_withheld_until_the_clock_starts(client, daily):
    url = daily.get_absolute_url()
    for page in (client.get(url), client.get("/daily/")):
        assert "data-shows" not in page.text
        assert "<text" not in page.text
    assert send(client, daily, []).status_code == 403
    assert "data-shows" in client.post(url, follow=True).text
    attempt = Attempt.objects.get()
    assert (attempt.covered, attempt.started_at) == (True, timezone.now())


def test_the_walkthrough_waits_for_a_win_or_the_end_of_the_day(client, daily, go_to):
    url = daily.get_absolute_url() + "walkthrough/"
    assert [client.get(url).status_code, client.post(url).status_code] == [403, 403]
    start_and_win(client, daily)
    assert "playback" in client.get(url).context
    go_to(1)
    assert "playback" in Client().post(url, follow=True).context


def test_it_cannot_enter_the_catalogue_until_its_day_ends(daily, go_to):
    vetted = vet(daily.record, COMMAND_BUDGET)
    with pytest.raises(Refusal, match="must wait until that day ends"):
        publish([vetted])
    go_to(1)
    assert publish([vetted])[0].added


def test_a_past_puzzle_is_open_in_the_archive_and_its_time_cannot_rank(client, daily, go_to):
    go_to(1)
    assert daily.get_absolute_url() in client.get("/daily/").text
    win(client, daily)
    assert not Attempt.objects.get().covered
    assert client.get("/daily/").context["streak"] == Streak(0, 0)


@pytest.mark.parametrize("day", ["2030-01-06", "2030-01-08", "2030-02-30", "0000-01-01"])
def test_no_other_day_can_be_made_by_asking(client, day):
    assert client.get(f"/daily/nonogram/{day}/").status_code == 404
    assert not Daily.objects.exists()


def test_the_result_to_copy_tells_the_streak(client, go_to):
    for days in (0, 1):
        go_to(days)
        start_and_win(client, daily := daily_on("minesweeper", today()))
    text = client.get(daily.get_absolute_url() + "result/", headers=HTMX).text
    assert "on my 1st try, by pure logic. Streak: 2 days." in text


@pytest.mark.parametrize(
    ("days_ago", "streak"),
    [([], (0, 0)), ([0, 0, 1], (2, 2)), ([1, 2], (2, 2)), ([2, 3], (0, 2)), ([0, 2, 3, 4], (1, 3))],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, streak):
    assert streak_in(MONDAY - timedelta(days) for days in days_ago) == streak


def test_a_scheduled_draft_is_secret_until_it_becomes_its_day_s_puzzle(admin_client, draft, go_to):
    schedule(admin_client, draft, "2030-01-08")
    assert LogEntry.objects.count() == 1
    for ending in ("", "preview.png", "walkthrough/"):
        assert Client().get(f"/daily/nonogram/2030-01-08/{ending}").status_code == 404
    go_to(1)
    daily = daily_on("nonogram", today())
    assert (daily.record, daily.curation.author) == (draft.record, "Ada")
    assert admin_client.post(f"/admin/daily/daily/{daily.pk}/delete/").status_code == 403
    admin_client.post(f"/admin/daily/daily/{daily.pk}/change/", {"day": "2030-02-02"})
    assert Daily.objects.get().day == today()


def test_a_day_that_is_over_or_taken_and_a_published_puzzle_are_refused(admin_client, draft):
    daily_on("nonogram", MONDAY)
    assert "has ended" in schedule(admin_client, draft, "2030-01-06").text
    assert "7 January 2030 already" in schedule(admin_client, draft, "2030-01-07").text
    publish([vet(draft.record, COMMAND_BUDGET)])
    assert "is in the catalogue" in schedule(admin_client, draft, "2030-01-09").text
    assert Daily.objects.count() == 1


def test_a_hint_under_one_name_counts_against_a_win_under_the_other(client, daily, ada, go_to):
    at_home = Client()
    at_home.force_login(ada)
    at_home.post(daily.get_absolute_url())
    at_home.post(f"/attempts/{Attempt.objects.get().pk}/hint/")
    go_to(1)
    win(client, daily)
    sign_in(client, ada)
    result = client.get(f"{daily.get_absolute_url()}result/", headers=HTMX)
    assert "on my 2nd try, with 1 hint" in result.text


def test_tomorrow_s_puzzles_are_chosen_just_before_midnight_and_kept_secret(client, go_to):
    go_to(0, minutes=-10)
    choose_ahead()
    assert Daily.objects.count() == len(WEEK)
    go_to(0)
    choose_ahead()
    assert Daily.objects.count() == 2 * len(WEEK)
    assert "/2030-01-08/" not in client.get("/daily/").text
    assert client.get("/rankings/daily/nonogram/2030-01-08/").status_code == 404


def test_the_deadline_is_told_before_and_during_a_game(client, daily):
    url = daily.get_absolute_url()
    for page in (client.get("/daily/"), client.get(url), client.post(url, follow=True)):
        assert '<time datetime="2030-01-08T00:00:00+00:00"' in page.text


@pytest.mark.parametrize(
    ("begun", "won", "streak", "words"),
    [
        (0, 2, 1, "still counts towards your streak"),
        (0, 62, 0, "does not count towards your streak"),
        (2, 3, 0, "does not count towards your streak"),
    ],
)
def test_a_win_after_midnight_is_told_what_it_counts_for(
    client, daily, go_to, begun, won, streak, words
):
    go_to(0, minutes=begun)
    client.post(daily.get_absolute_url())
    Attempt.objects.update(created_at=timezone.now())
    go_to(0, minutes=won)
    win(client, daily)
    result = client.get(daily.get_absolute_url() + "result/", headers=HTMX).text
    assert "your time is not ranked" in result
    assert words in result
    assert client.get("/daily/").context["streak"].current == streak


def test_a_player_of_dailies_alone_has_a_record(client, daily):
    start_and_win(client, daily)
    client.post(f"/attempts/{Attempt.objects.get().pk}/restart/")
    win(client, daily)
    page = client.get("/me/")
    assert "Nothing solved yet" not in page.text
    assert (page.context["wins"], page.context["streak"]) == (1, Streak(1, 1))
    assert "2030-01-07: 1 solved" in client.get("/me/analysis/").text
    assert daily.get_absolute_url() in client.get("/me/games/").text


@pytest.mark.parametrize("winner", ["the account", "the guest"])
@pytest.mark.parametrize("moves", [0, 1])
def test_signing_in_leaves_a_solved_daily_solved(client, daily, ada, go_to, winner, moves):
    at_home = Client()
    at_home.force_login(ada)
    first, second = (at_home, client) if winner == "the account" else (client, at_home)
    go_to(0, minutes=-5)
    start_and_win(first, daily)
    go_to(0)
    second.post(daily.get_absolute_url())
    send(second, daily, winning_moves(daily.game, daily.puzzle)[:moves])
    sign_in(client, ada)
    assert client.get(daily.get_absolute_url()).context["attempt"].outcome == "won"
