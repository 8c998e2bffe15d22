"""What a closed game's result says, the records of speed, and who may watch a replay."""

import json
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.utils.html import strip_tags

from gallery.community.rankings.models import BestTime
from gallery.play import attempts, referee
from gallery.play.models import Attempt
from gallery.play.timing import PageClock
from gallery.players.models import Player
from solver.core.play import Move
from tests.community import (
    NOW,
    at,
    clear_free,
    client_of,
    deal_free,
    free_game,
    guest,
    member,
    merge,
)
from tests.playing import HTMX, PASSWORD, onto_a_mine

pytestmark = pytest.mark.django_db

MINUTE = timedelta(minutes=1)


def result_of(attempt):
    with at(NOW):
        html = render_to_string("play/_result.html", {"attempt": attempt})
    return " ".join(strip_tags(html.replace("</d", " </d")).split())


def rows(by="time", client=None):
    with at(NOW):
        page = (client or Client()).get("/rankings/", {"table": "beginner", "by": by})
    return page.context["table"].rows


def replay(attempt):
    return Client().get(f"/rankings/replays/{attempt.pk}/")


def test_a_result_has_its_3bv_rate_efficiency_and_no_flag():
    ada = member("ada")
    assert "3BV 18 3BV/s 1.50 Efficiency 100% No-flag Yes" in result_of(free_game(ada, 12))
    assert "3BV/s 2.00 Efficiency 75% No-flag No" in result_of(free_game(ada, 9, flags=6))


def test_each_measure_has_its_own_table():
    free_game(member("ada"), 12)
    free_game(member("bob"), 9, flags=6)
    easy = deal_free(member("eve"), when=NOW - timedelta(seconds=6))
    racing = easy.game.racing
    with patch.dict(vars(racing), work_of=lambda puzzle: 6):
        clear_free(easy, flags=1)
    tables = {
        by: [(row.name, row.score) for row in rows(by)]
        for by in ("time", "3bvs", "efficiency", "no-flag")
    }
    assert tables == {
        "time": [("eve", "6.00 s"), ("bob", "9.00 s"), ("ada", "12.00 s")],
        "3bvs": [("bob", "2.00"), ("ada", "1.50"), ("eve", "1.00")],
        "efficiency": [("ada", "100%"), ("bob", "75%"), ("eve", "32%")],
        "no-flag": [("ada", "12.00 s")],
    }
    assert rows()[2].details == ["1.50 3BV/s", "100% efficiency", "no-flag"]


def test_a_ranked_result_gives_its_places():
    ada = member("ada")
    free_game(member("bob"), 10, end=NOW - timedelta(30))
    free_game(member("eve"), 11, end=NOW - timedelta(1))
    free_game(guest(), 5)
    places = "1st today, 2nd this week and 3rd overall"
    assert f"Ranked: {places} by time; {places} by 3BV/s." in result_of(free_game(ada, 20))
    slower = result_of(free_game(ada, 30, end=NOW + MINUTE))
    assert "Ranked: behind your best today, 20.00 s, which is 1st." in slower


def test_monday_s_best_is_not_taken_for_today_s_in_whatever_order_rows_come(monkeypatch):
    monkeypatch.setattr(BestTime._meta, "ordering", ["-start"])
    ada = member("ada")
    free_game(ada, 10, end=NOW - timedelta(NOW.weekday()))
    today = free_game(ada, 20)
    assert "Ranked: 1st today by time; 1st today by 3BV/s." in result_of(today)


@pytest.mark.parametrize(
    ("player", "words"),
    [
        (guest, "Not ranked until you sign up. It would be 1st overall"),
        (lambda: member("ada", opted_out=True), "Not ranked: you have chosen not to be named"),
        (lambda: member("ada", struck=True), "Not ranked: staff have struck you"),
        (lambda: member("ada", name_withheld=True), "Not ranked: your name is withheld"),
    ],
)
def test_a_player_who_is_not_listed_is_told_so_and_has_no_public_replay(player, words):
    win = free_game(player(), 20)
    assert words in result_of(win)
    assert (rows(), replay(win).status_code) == ([], 404)


def test_a_result_that_is_not_ranked_gives_the_reason_and_has_no_public_replay():
    ada = member("ada")
    lost = deal_free(ada)
    with at(NOW):
        lost = referee.play(lost, 1, [onto_a_mine(lost.puzzle)]).attempt
    set_back = clear_free(deal_free(ada, when=NOW + MINUTE))
    reasons = {
        "only a win has a time": lost,
        "only no-guess games at the three classic sizes": free_game(ada, 20, "classic"),
        "it was faster than a person can click": free_game(ada, 0.2),
        "it was over too soon to be timed": free_game(ada, 0.05),
        "the clock jumped": set_back,
    }
    for reason, attempt in reasons.items():
        assert f"Not ranked: {reason}" in result_of(attempt)
        assert replay(attempt).status_code == 404
    assert rows() == []


def test_a_device_s_clock_cannot_change_a_ranked_time():
    attempt = deal_free(member("ada"), when=NOW - MINUTE)
    with at(NOW):
        referee.play(attempt, 1, [], clock=PageClock(0, jumped=True))
    clear_free(Attempt.objects.get(pk=attempt.pk))
    assert rows()[0].score == "1:00.00"


def test_a_hint_warns_before_it_forfeits_a_ranking():
    ada = member("ada")
    client = client_of(ada)

    def hint(attempt, **form):
        return client.post(f"/attempts/{attempt.pk}/hint/", form, headers=HTMX).text

    warned = deal_free(ada, when=NOW - MINUTE)
    for _ in range(2):
        assert "will not be ranked" in hint(warned)
    assert "Ranked: 1st" in result_of(clear_free(warned))
    helped = deal_free(ada, when=NOW - MINUTE / 2)
    assert 'aria-label="Hint"' in hint(helped, forfeit="true")
    assert 'aria-label="Hint"' in hint(helped)
    assert "Not ranked: you had a hint" in result_of(clear_free(helped))
    assert [row.score for row in rows()] == ["1:00.00"]
    assert 'aria-label="Hint"' in hint(deal_free(ada, "classic"))


def test_anyone_can_watch_a_ranked_time_until_its_player_opts_out():
    ada, game = member("ada"), "/play/no-guess/9x9-10/"
    client = client_of(ada)
    assert "Anyone can watch the replay" in client.get(game).text
    assert "watch the replay" not in client.get("/play/classic/9x9-10/").text
    assert "Anyone can watch the replay" in client.get("/privacy/").text
    win = free_game(ada, 20)
    assert rows()[0].replay == win.pk
    page = replay(win)
    assert page.context["playback"].frames[-1]["title"] == "Solved in 20.0 s"
    assert "was a guess" not in page.text
    assert Client().get(f"/attempts/{win.pk}/replay/").status_code == 404
    assert client.post("/rankings/replays/", {"private": "on", "next": game}).url == game
    assert (rows()[0].replay, replay(win).status_code) == (None, 404)
    assert client.post("/rankings/replays/", {"next": "//example.com/"}).url == "/me/"
    assert replay(win).status_code == 200


def test_a_guest_s_wish_for_privacy_follows_them_into_an_account():
    ada, visitor = member("ada"), guest()
    client_of(visitor).post("/rankings/replays/", {"private": "on"})
    win = free_game(visitor, 20)
    merge(visitor, ada)
    assert (rows()[0].name, rows()[0].replay, replay(win).status_code) == ("ada", None, 404)


def test_a_player_sees_their_win_rate_and_bests_by_size():
    ada = member("ada")
    free_game(ada, 12)
    free_game(ada, 9, flags=6)
    deal_free(ada)
    lost = deal_free(ada)
    with at(NOW):
        attempts.restart(referee.play(lost, 1, [Move("reveal", 6, 0)]).attempt)
    deal_free(ada)
    free_game(ada, 50, "classic")
    records = client_of(ada).get("/me/speed/").context["records"]
    assert [(one.title, one.wins, one.games, one.win_rate) for one in records] == [
        ("No-guess Beginner", 2, 4, "50%"),
        ("Classic Beginner", 1, 1, "100%"),
    ]
    assert [best.figure for best in records[0].bests] == ["9.00 s", "2.00", "100%", "12.00 s"]


def test_records_are_in_the_download_and_go_with_the_account():
    win = free_game(ada := member("ada"), 12)
    client = client_of(ada)
    data = json.loads(b"".join(client.get("/me/data/").streaming_content))
    assert {(one["three_bv"], one["no_flag"]) for one in data["best_times"]} == {(18, True)}
    client.post("/me/delete/", {"password": PASSWORD})
    assert not any(model.objects.exists() for model in (Player, Attempt, BestTime))
    assert replay(win).status_code == 404


def test_an_unknown_measure_is_refused_by_name(client):
    answer = client.get("/rankings/?by=luck")
    assert answer.status_code == 400
    assert "time, 3bvs, efficiency, no-flag" in answer.text
