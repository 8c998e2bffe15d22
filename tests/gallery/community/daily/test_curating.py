from datetime import timedelta

import pytest
from django.test import Client

from gallery.community.daily.choosing import daily_on
from gallery.community.daily.models import Daily, DailyReport, today
from gallery.community.daily.streaks import Streak
from gallery.editing.curation.drafting import publish_draft
from gallery.play.models import Attempt
from tests.community import client_of, guest, member, merge
from tests.curating import DRAFTS, act, history, make_curator
from tests.playing import HTMX, send, win, winning_moves

DAILIES, QUEUE = "/admin/daily/daily/", "/admin/daily/dailyreport/"


@pytest.fixture
def curator(db):
    client = Client()
    client.force_login(make_curator())
    return client


@pytest.fixture
def live(curator, draft):
    curator.post(f"{DAILIES}add/", {"day": today(), "draft": draft.pk})
    return Daily.objects.get()


def report(client, daily):
    return client.post(f"{daily.get_absolute_url()}report/", {"reason": "credit"}, headers=HTMX)


def test_a_daily_is_reported_once_and_withdrawn_from_the_queue(client, curator, live):
    assert f"{live.get_absolute_url()}report/" in client.get(live.get_absolute_url()).text
    for _ in range(2):
        assert "Thank you" in report(client, live).text
    assert 'class="thumbnail' in curator.get(QUEUE).text
    act(curator, QUEUE, "withdraw", DailyReport.objects.get().pk)
    assert DailyReport.objects.get().status == "resolved"
    assert (str(live), "Withdrawn.") in history()
    assert "has been withdrawn" in client.get(live.get_absolute_url()).text


def test_a_guest_s_report_follows_them(live):
    visitor, ada = guest(), member("ada")
    report(client_of(visitor), live)
    merge(visitor, ada)
    assert DailyReport.objects.get().player == ada


@pytest.mark.parametrize(("withdrawn_on", "streak"), [(1, 2), (3, 1)])
def test_a_day_whose_puzzle_was_withdrawn_in_time_breaks_no_streak(
    client, curator, go_to, withdrawn_on, streak
):
    for day in range(3):
        go_to(day)
        daily = daily_on("minesweeper", today())
        if day == 1:
            missed = daily
        else:
            client.post(daily.get_absolute_url())
            win(client, daily)
    go_to(withdrawn_on)
    act(curator, DAILIES, "withdraw", missed.pk)
    go_to(3)
    assert client.get("/me/").context["daily_streak"] == Streak(streak, streak)


def test_a_day_to_come_is_freed_and_not_left_empty(curator, draft):
    curator.post(f"{DAILIES}add/", {"day": today() + timedelta(1), "draft": draft.pk})
    assert "delete it" in act(curator, DAILIES, "withdraw", Daily.objects.get().pk)
    assert not Daily.objects.withdrawn().exists()


def test_credit_added_to_the_draft_reaches_the_live_daily_and_back(client, curator, draft, live):
    curator.post(f"{DRAFTS}{draft.pk}/change/", {"author": "Ada Lovelace", "licence": "CC-BY-4.0"})
    assert "Ada Lovelace" in client.post(live.get_absolute_url(), follow=True).text
    stale = {"title": "Cat", "initial-title": "", "author": "Ada", "initial-author": "Ada"}
    curator.post(f"{DAILIES}{live.pk}/change/", stale | {"licence": "", "initial-licence": ""})
    for row in (draft, live):
        row.refresh_from_db()
        assert (row.title, row.author, row.licence) == ("Cat", "Ada Lovelace", "CC-BY-4.0")


def test_credit_added_once_it_is_published_reaches_the_archive(draft, live, go_to):
    go_to(1)
    curation = publish_draft(draft)
    curation.copyright = "© Ada"
    curation.save()
    live.refresh_from_db()
    assert (live.author, live.copyright) == ("Ada", "© Ada")


def test_a_daily_is_scheduled_and_kept_with_its_board_in_sight(curator, draft):
    url = f"{DAILIES}add/?draft={draft.pk}"
    assert url in curator.get(f"{DRAFTS}{draft.pk}/change/").text
    page = curator.get(url).text
    assert 'class="thumbnail' in page
    assert " checked" in page
    assert 'value="2030-01-08"' in page
    curator.post(url, {"day": "2030-01-08", "draft": draft.pk})
    assert 'class="thumbnail' in curator.get(DAILIES).text
    assert "Solution" in curator.get(f"{DAILIES}{Daily.objects.get().pk}/change/").text
    assert 'class="thumbnail' not in curator.get(f"{DAILIES}add/").text


def test_a_daily_is_withdrawn_and_put_back_from_its_own_page(curator, live):
    url = f"{DAILIES}{live.pk}/change/"
    for button, withdrawn in (("_withdraw", True), ("_reinstate", False)):
        assert f'name="{button}"' in curator.get(url).text
        curator.post(url, {button: ""})
        assert Daily.objects.withdrawn().exists() == withdrawn


@pytest.mark.parametrize("days_later", [0, 1])
def test_a_withdrawn_daily_is_nowhere_until_it_is_put_back(
    client, curator, live, go_to, days_later
):
    url = live.get_absolute_url()
    client.post(url)
    send(client, live, winning_moves(live.game, live.puzzle)[:1])
    game = f"/attempts/{Attempt.objects.get().pk}/"
    go_to(days_later)
    act(curator, DAILIES, "withdraw", live.pk)
    for ending in ("", "preview.png", "walkthrough/", "result/", "report/"):
        assert client.get(url + ending).status_code == 404
    for path in (url, f"{url}moves/", f"{game}moves/", f"{game}hint/", f"{game}restart/"):
        assert "has been withdrawn" in client.post(path, {"first": 1, "moves": "[]"}).text
    for page in ("/", "/daily/", "/me/", "/rankings/"):
        assert url not in client.get(page).text
    act(curator, DAILIES, "reinstate", live.pk)
    assert client.get(url).context["attempt"].move_count == 1
