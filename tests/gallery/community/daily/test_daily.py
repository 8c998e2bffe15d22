from dataclasses import replace
from datetime import date, timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test import Client
from django.utils import timezone

from gallery.community.daily.choosing import WEEK, choose_ahead, daily_on
from gallery.community.daily.models import Daily, today
from gallery.community.daily.streaks import Streak, streak_in
from gallery.community.rankings.models import BestTime
from gallery.play import attempts
from gallery.play.help import note_help
from gallery.play.models import Attempt, HelpKind
from gallery.players.models import Player
from puzzles.catalogue import entry_at
from puzzles.formats import Credit
from puzzles.importing import store
from puzzles.models import Curation, Puzzle
from tests.community import client_of, finish, guest, member
from tests.pictures import PICTURES, picture_series
from tests.playing import HTMX, generated, send, sign_in, win, winning_moves

pytestmark = pytest.mark.django_db

MONDAY = date(2030, 1, 7)


def schedule(client, draft, day):
    return client.post("/admin/daily/daily/add/", {"day": day, "draft": draft.pk})


def test_a_day_s_puzzles_are_chosen_once_and_browsing_makes_nothing_else(client):
    picture_series()
    client.get("/daily/")
    chosen = list(Daily.objects.values())
    Client().get("/daily/")
    assert [one["kind"] for one in chosen] == ["minesweeper", "nonogram"]
    assert list(Daily.objects.values()) == chosen
    assert not Player.objects.exists()
    assert Puzzle.objects.count() == len(PICTURES)


@pytest.mark.parametrize("kind", WEEK)
def test_each_day_of_the_week_is_harder_or_larger_than_the_last(go_to, kind):
    week = []
    for days in range(7):
        go_to(days)
        daily = daily_on(kind, today())
        week.append((daily.profile.grade, daily.puzzle.size.area))
    assert week == sorted(set(week))


def test_today_s_board_is_open_to_anyone_and_its_win_is_in_no_table(client, daily, ada):
    assert "data-start=" in client.get(daily.get_absolute_url()).text
    assert not Player.objects.exists()
    client.force_login(ada)
    assert "ranked" not in win(client, daily).text.lower()
    assert not BestTime.objects.exists()


def test_today_s_walkthrough_counts_as_help(client, daily):
    url = daily.get_absolute_url() + "walkthrough/"
    assert "playback" not in client.get(url).context
    assert "playback" in client.post(url, follow=True).context
    assert "a walkthrough" in win(client, daily).text


def test_the_nonogram_is_a_picture_whose_title_is_the_reward(client):
    picture_series()
    daily = daily_on("nonogram", today())
    url, title = daily.get_absolute_url(), daily.curation.secret_title
    assert daily.record == Puzzle.objects.get(number=daily.curation.number).record
    pages = [url, f"{url}report/", f"{url}walkthrough/", "/daily/", "/daily/offline/", "/"]
    assert title
    assert not [page for page in pages if title in client.get(page).text]
    assert title not in client.get(f"{url}result/", headers=HTMX).text
    win(client, daily)
    result = client.get(f"{url}result/", headers=HTMX).text
    assert title in result
    assert f'href="/{daily.curation.address}/">solve it among the pictures' in result
    assert title in client.get("/daily/").text
    assert title not in Client().get("/daily/").text


def test_pictures_grow_through_the_week_and_come_round_only_when_all_have_had_a_day(go_to):
    store([(one, Credit(title="Blot")) for one in generated("nonogram/8x8", 15)], "other")
    Curation.objects.filter(number=1).update(hidden=True)
    numbers = []
    for day in range(21):
        go_to(day)
        numbers.append(daily_on("nonogram", today()).curation.number)
    assert (sorted(numbers[:14]), numbers[14:]) == (list(range(2, 16)), numbers[:7])
    week = [Puzzle.objects.get(number=number).difficulty for number in numbers[:7]]
    assert week == sorted(week)


def test_a_game_has_no_daily_until_it_has_pictures(client):
    assert client.get(f"/daily/nonogram/{today()}/").status_code == 404
    picture_series()
    assert client.get(f"/daily/nonogram/{today()}/").status_code == 200


def test_a_result_places_its_time_among_unaided_first_tries_and_names_nobody(daily):
    moves = winning_moves(daily.game, daily.puzzle)

    def play(player, seconds):
        finish(attempts.begin(player, daily.subject), moves, seconds, timezone.now())
        return player

    def result(player):
        url = f"{daily.get_absolute_url()}result/"
        return client_of(player).get(url, headers=HTMX).text

    ada = play(member("ada"), 30)
    assert "Nobody else has solved it" in result(ada)
    rival = play(member("rival"), 20)
    assert "no faster</strong> than the one other" in result(ada)
    for seconds in (40, 50, 600):
        play(guest(), seconds)
    note_help((helped := guest()).pk, HelpKind.WALKTHROUGH, daily.path)
    play(helped, 5)
    play(guest(), 0.1)
    attempts.restart(rival.attempts.get())
    play(rival, 6)
    text = result(ada)
    assert "faster than 75%</strong> of the 4 others" in text
    assert "middle time is 45.0 s" in text
    assert (text.count("<b>You</b>"), "rival" in text) == (1, False)


def test_a_past_puzzle_is_in_the_archive_and_makes_no_streak(client, daily, go_to):
    go_to(1)
    assert daily.get_absolute_url() in client.get("/daily/").text
    win(client, daily)
    assert client.get("/daily/").context["streak"] == Streak(0, 0)


@pytest.mark.parametrize("day", ["2030-01-06", "2030-01-08", "2030-02-30", "0000-01-01"])
def test_no_other_day_can_be_made_by_asking(client, day):
    assert client.get(f"/daily/nonogram/{day}/").status_code == 404
    assert not Daily.objects.exists()


def test_the_result_to_copy_tells_the_streak(client, go_to):
    for days in (0, 1):
        go_to(days)
        win(client, daily := daily_on("minesweeper", today()))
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


def test_a_day_that_is_over_or_taken_is_refused(admin_client, draft):
    picture_series()
    daily_on("nonogram", MONDAY)
    assert "has ended" in schedule(admin_client, draft, "2030-01-06").text
    assert "7 January 2030 already" in schedule(admin_client, draft, "2030-01-07").text
    assert Daily.objects.count() == 1


def test_a_puzzle_of_the_catalogue_is_scheduled_by_its_address(admin_client, draft, go_to):
    def add(day, address, **more):
        form = {"day": day, "address": address, **more}
        return admin_client.post("/admin/daily/daily/add/", form).text

    picture_series()
    Curation.objects.filter(number=3).update(hidden=True)
    assert "either a draft or an address" in add("2030-01-08", "")
    assert "either a draft or" in add("2030-01-08", "nonogram/pictures/2", draft=draft.pk)
    assert "and no 9" in add("2030-01-08", "nonogram/pictures/9")
    assert "it is hidden" in add("2030-01-08", "nonogram/pictures/3")
    add("2030-01-08", "nonogram/pictures/2")
    assert "8 January 2030 already" in add("2030-01-09", "nonogram/pictures/2")
    go_to(1)
    assert daily_on("nonogram", today()).curation.secret_title == "Baguette"


def test_a_hint_under_one_name_counts_against_a_win_under_the_other(client, daily, ada, go_to):
    at_home = Client()
    at_home.force_login(ada)
    send(at_home, daily, winning_moves(daily.game, daily.puzzle)[:1])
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
    for page in (client.get("/daily/"), client.get(url)):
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
    send(client, daily, [])
    Attempt.objects.update(created_at=timezone.now())
    go_to(0, minutes=won)
    win(client, daily)
    result = client.get(daily.get_absolute_url() + "result/", headers=HTMX).text
    assert "before you won" in result
    assert words in result
    assert client.get("/daily/").context["streak"].current == streak


def test_a_player_of_dailies_alone_has_a_record(client, daily):
    win(client, daily)
    client.post(f"/attempts/{Attempt.objects.get().pk}/restart/")
    win(client, daily)
    page = client.get("/me/")
    assert "Nothing solved yet" not in page.text
    assert (page.context["other_wins"], page.context["streak"]) == (1, Streak(1, 1))
    assert "2030-01-07: 1 solved" in client.get("/me/analysis/").text
    assert daily.get_absolute_url() in client.get("/me/games/").text


@pytest.mark.parametrize("winner", ["the account", "the guest"])
@pytest.mark.parametrize("moves", [0, 1])
def test_signing_in_leaves_a_solved_daily_solved(client, daily, ada, go_to, winner, moves):
    at_home = Client()
    at_home.force_login(ada)
    first, second = (at_home, client) if winner == "the account" else (client, at_home)
    go_to(0, minutes=-5)
    win(first, daily)
    go_to(0)
    send(second, daily, winning_moves(daily.game, daily.puzzle)[:moves])
    sign_in(client, ada)
    assert client.get(daily.get_absolute_url()).context["attempt"].outcome == "won"


def test_a_ranked_daily_that_is_in_play_at_the_upgrade_goes_on_as_an_open_game(daily):
    client = client_of(ada := member("ada"))
    attempts.begin(ada, replace(daily.subject, covered=True, ranked=True))
    migration = import_module("gallery.community.rankings.migrations.0005_speed_records")
    migration.upgrade(apps, SimpleNamespace(connection=connection))
    page = client.get(daily.get_absolute_url()).text
    assert ("data-start=" in page, "data-ranked" in page) == (True, False)
    win(client, daily)
    assert client.get("/daily/").context["streak"] == Streak(1, 1)


@pytest.mark.parametrize("order", [1, -1], ids=["daily first", "catalogue first"])
def test_help_with_a_picture_counts_both_as_a_daily_and_in_the_catalogue(client, order):
    picture_series()
    daily = daily_on("nonogram", today())
    read, played = [daily, entry_at(daily.curation.address)][::order]
    client.post(f"{read.get_absolute_url()}walkthrough/")
    assert "You had a walkthrough." in win(client, played).text
    assert not Attempt.objects.get().pure


def test_a_daily_that_was_won_in_the_catalogue_first_is_helped_and_is_in_the_album(client):
    picture_series()
    daily, other = daily_on("nonogram", today()), Client()
    assert "Pure logic" in win(client, entry_at(daily.curation.address)).text
    assert "You had the finished picture." in win(client, daily).text
    assert "Pure logic" in win(other, daily).text
    results = [one.get(daily.get_absolute_url()).text for one in (client, other)]
    assert ["It joins your album" in text for text in results] == [False, True]


@pytest.mark.parametrize("helped", ["the account", "the guest"])
@pytest.mark.parametrize("help_", ["a walkthrough", "the finished picture"])
@pytest.mark.parametrize("order", [1, -1], ids=["help first", "win first"])
def test_signing_in_counts_help_in_the_catalogue_against_a_later_daily(
    client, ada, go_to, helped, help_, order
):
    picture_series()
    go_to(0, minutes=10)
    daily, at_home = daily_on("nonogram", today()), Client()
    entry = entry_at(daily.curation.address)
    at_home.force_login(ada)
    reader, winner = (at_home, client) if helped == "the account" else (client, at_home)
    for one in (reader, winner):
        send(one, daily_on("minesweeper", today()), [])

    def take_help():
        if help_ == "a walkthrough":
            reader.post(f"{entry.get_absolute_url()}walkthrough/")
        else:
            win(reader, entry)

    for minutes, act in zip(
        (20, 30), [take_help, lambda: win(winner, daily)][::order], strict=True
    ):
        go_to(0, minutes=minutes)
        act()
    sign_in(client, ada)
    won = Attempt.objects.get(subject=daily.path)
    assert (won.helped, won.pure) == (order == 1, order != 1)


def test_a_picture_that_was_won_as_a_daily_is_not_rated_or_ranked_in_the_catalogue(client, go_to):
    picture_series()
    daily = daily_on("nonogram", today())
    assert "Pure logic" in win(client, daily).text
    go_to(1)
    assert "You had the finished picture." in win(client, entry_at(daily.curation.address)).text
    player = Player.objects.get()
    assert player.solves.get().spoiled
    assert not player.ratings.exists()
