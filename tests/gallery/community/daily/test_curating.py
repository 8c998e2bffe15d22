from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission, User
from django.test import Client

from gallery.community.daily.choosing import daily_on
from gallery.community.daily.models import Daily, DailyReport, today
from gallery.community.daily.streaks import Streak
from gallery.editing.curation.models import Draft
from gallery.play.models import Attempt
from puzzles.models import Curation
from tests.community import client_of, guest, member, merge
from tests.curating import DRAFTS, PUZZLES, act, history, make_curator
from tests.pictures import picture_series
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
            win(client, daily)
    go_to(withdrawn_on)
    act(curator, DAILIES, "withdraw", missed.pk)
    go_to(3)
    assert client.get("/me/").context["streak"] == Streak(streak, streak)


def test_a_day_to_come_is_freed_and_not_left_empty(curator, draft):
    curator.post(f"{DAILIES}add/", {"day": today() + timedelta(1), "draft": draft.pk})
    assert "delete it" in act(curator, DAILIES, "withdraw", Daily.objects.get().pk)
    assert not Daily.objects.withdrawn().exists()


def test_credit_added_to_the_draft_reaches_the_live_daily_and_back(client, curator, draft, live):
    curator.post(f"{DRAFTS}{draft.pk}/change/", {"author": "Ada Lovelace", "licence": "CC-BY-4.0"})
    assert "Ada Lovelace" in client.get(live.get_absolute_url()).text
    stale = {"title": "Cat", "initial-title": "", "author": "Ada", "initial-author": "Ada"}
    curator.post(f"{DAILIES}{live.pk}/change/", stale | {"licence": "", "initial-licence": ""})
    row = Curation.objects.get()
    assert (row.title, row.author, row.licence) == ("Cat", "Ada Lovelace", "CC-BY-4.0")


@pytest.fixture
def published(curator, draft, live, go_to):
    """Yesterday's daily, which is now in the catalogue too."""
    go_to(1)
    act(curator, DRAFTS, "publish", [draft.pk])
    return live


def test_credit_corrected_on_either_page_shows_on_both(client, curator, published):
    pages = [published.get_absolute_url(), "/nonogram/10x10/1/"]
    editors = [f"{DAILIES}{published.pk}/change/", f"{PUZZLES}nonogram/10x10/1/change/"]
    for editor, author in zip(editors, ("Ada Lovelace", "Ada King"), strict=True):
        curator.post(editor, {"author": author})
        assert all(author in client.get(page).text for page in pages)


def test_hiding_a_puzzle_takes_it_out_of_the_archive(client, curator, published):
    url = published.get_absolute_url()
    assert url in client.get("/daily/").text
    act(curator, f"{PUZZLES}browse/nonogram/10x10/", "hide", [1])
    assert url not in client.get("/daily/").text
    assert client.get(url).status_code == 404


def test_a_withdrawn_daily_stays_hidden_when_it_is_published(client, curator, draft, live, go_to):
    act(curator, DAILIES, "withdraw", live.pk)
    for page in ("/", "/sitemap.xml"):
        assert client.get(page).status_code == 200
    go_to(1)
    assert "stays hidden" in act(curator, DRAFTS, "publish", [draft.pk])
    assert client.get("/nonogram/10x10/1/").status_code == 404


@pytest.mark.parametrize("destination", ["", "play"])
def test_a_daily_s_title_waits_for_the_win(client, curator, draft, live, go_to, destination):
    picture_series()
    go_to(1)
    fields = {"title": "Box kite", "destination": destination, "_publish": "1"}
    curator.post(f"{DRAFTS}{draft.pk}/change/", fields)
    assert 'value="Box kite"' in curator.get(f"{DAILIES}{live.pk}/change/").text
    assert "Box kite" not in client.get(live.get_absolute_url()).text
    win(client, live)
    assert "Box kite" in client.get(live.get_absolute_url()).text


@pytest.mark.parametrize(("days", "left"), [(1, 0), (0, 1)])
def test_deleting_a_draft_frees_its_day_unless_that_has_begun(curator, draft, days, left):
    curator.post(f"{DAILIES}add/", {"day": today() + timedelta(days), "draft": draft.pk})
    url = f"{DRAFTS}{draft.pk}/delete/"
    assert ("daily puzzles" in dict(curator.get(url).context["model_count"])) == (not left)
    curator.post(url, {"post": "yes"})
    assert not Draft.objects.exists()
    assert Daily.objects.count() == Curation.objects.filter(author="Ada").count() == left


def test_staff_who_may_only_read_see_the_credit(client, draft, live):
    reader = User.objects.create_user("reader", is_staff=True)
    reader.user_permissions.set(Permission.objects.filter(codename__startswith="view_d"))
    client.force_login(reader)
    for url in (f"{DRAFTS}{draft.pk}/change/", f"{DAILIES}{live.pk}/change/"):
        assert '<div class="readonly">Ada</div>' in client.get(url).text


def test_a_daily_is_scheduled_and_kept_with_its_board_in_sight(curator, draft):
    url = f"{DAILIES}add/?draft={draft.pk}"
    assert url in curator.get(f"{DRAFTS}{draft.pk}/change/").text
    page = curator.get(url).text
    assert 'class="thumbnail' in page
    assert f'name="draft" value="{draft.pk}"' in page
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
    send(client, live, winning_moves(live.game, live.puzzle)[:1])
    game = f"/attempts/{Attempt.objects.get().pk}/"
    go_to(days_later)
    act(curator, DAILIES, "withdraw", live.pk)
    for ending in ("", "preview.png", "walkthrough/", "result/", "report/"):
        assert client.get(url + ending).status_code == 404
    for path in (f"{url}moves/", f"{game}moves/", f"{game}hint/", f"{game}restart/"):
        assert "has been withdrawn" in client.post(path, {"first": 1, "moves": "[]"}).text
    for page in ("/", "/daily/", "/me/", "/rankings/"):
        assert url not in client.get(page).text
    act(curator, DAILIES, "reinstate", live.pk)
    assert client.get(url).context["attempt"].move_count == 1
