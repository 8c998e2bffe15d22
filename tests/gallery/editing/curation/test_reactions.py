import pytest
from django.test import Client

from gallery.editing.curation.models import Like, Report
from gallery.players.models import Player
from puzzles.models import Curation
from tests.curating import act, history
from tests.playing import HTMX, PASSWORD

QUEUE = "/admin/curation/report/"


@pytest.fixture(autouse=True)
def _census(mines):
    pass


def like(client, number=1, liked="yes"):
    return client.post(f"/minesweeper/4x4/{number}/like/", {"liked": liked}, headers=HTMX)


def report(client, number=1, **fields):
    data = {"reason": "credit", "message": "It is mine."} | fields
    return client.post(f"/minesweeper/4x4/{number}/report/", data, headers=HTMX)


def queued(curator, **query):
    return [one.number for one in curator.get(QUEUE, query).context["cl"].result_list]


def test_a_guest_likes_once_however_often_it_is_sent_and_can_take_it_back(client):
    like(Client())
    like(client)
    assert [like(client).context[key] for key in ("likes", "liked")] == [2, 1]
    assert 'aria-pressed="false"' in like(client, liked="no").text
    assert Like.objects.count() == 1


def test_looking_and_unliking_make_no_player(client):
    client.get("/minesweeper/4x4/1/report/")
    like(client, liked="no")
    assert not Player.objects.exists()


def test_a_guest_keeps_likes_and_reports_on_signing_in(client, ada, mines):
    player = Player.objects.create(user=ada)
    player.likes.create(series=mines, number=1)
    for number in (1, 2):
        like(client, number)
    report(client)
    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert sorted(Like.objects.values_list("player", "number")) == [(player.pk, 1), (player.pk, 2)]
    assert Report.objects.get().player == player


def test_a_report_outlives_its_sender_and_a_like_does_not(client):
    like(client)
    report(client)
    Player.objects.all().delete()
    assert (Like.objects.count(), Report.objects.get().player) == (0, None)


def test_a_hidden_puzzle_takes_neither(client, mines):
    Curation.objects.create(series=mines, number=1, hidden=True)
    assert (like(client).status_code, report(client).status_code) == (404, 404)


@pytest.mark.parametrize("fields", [{"reason": "x"}, {"message": "x" * 1001}])
def test_a_bad_report_comes_back_with_its_error(client, fields):
    assert "errorlist" in report(client, **fields).text
    assert not Report.objects.exists()


def test_reports_are_throttled(client, settings):
    settings.THROTTLES = settings.THROTTLES | {"reports": 0}
    report(client)
    report(client)
    assert report(client, 2).status_code == 429


def test_reports_queue_oldest_first_and_as_text(client, curator):
    for number in (5, 5, 3):
        report(client, number, message="<script>")
    assert queued(curator) == [5, 3]
    assert "&lt;script&gt;" in curator.get(QUEUE).text


def test_a_curator_upholds_one_report_and_dismisses_another(client, curator):
    for number in (1, 2):
        report(client, number)
    first, second = Report.objects.order_by("pk")
    act(curator, QUEUE, "hide_and_resolve", [first.pk])
    act(curator, QUEUE, "dismiss", [second.pk])
    assert (queued(curator), queued(curator, status="all")) == ([], [1, 2])
    assert [curation.number for curation in Curation.objects.filter(hidden=True)] == [1]
    assert [message for _, message in history()] == ["Hidden.", "Resolved.", "Dismissed."]
