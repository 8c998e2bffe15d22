import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from gallery.play.models import Attempt
from gallery.players.models import Player
from gallery.progress.models import Solve
from solver.core.play import Move
from tests.playing import PASSWORD, attempt_in, entry_of, send, win

pytestmark = pytest.mark.django_db


def sign_in(client, password=PASSWORD, path="/accounts/login/"):
    return client.post(path, {"login": "ada", "password": password}, follow=True)


def is_signed_in(client):
    return "_auth_user_id" in client.session


def solved(client, series):
    cards = client.get(f"{series.get_absolute_url()}?status=solved").context["stretch"].cards
    return [card.entry.number for card in cards]


def test_a_guest_keeps_games_and_solves_on_signing_up(client, nonograms):
    win(client, entry_of(nonograms, 1))
    send(client, entry_of(nonograms, 2), [Move("cross", 0, 0)])
    client.post("/accounts/signup/", {"username": "ada", "password1": PASSWORD})
    elsewhere = Client()
    sign_in(elsewhere)
    assert solved(elsewhere, nonograms) == [1]
    assert 'data-view="x?' in elsewhere.get("/nonogram/4x4/2/").text


def test_a_guest_who_signs_in_adds_to_what_the_account_has(client, nonograms, ada):
    at_home = Client()
    sign_in(at_home)
    win(client, entry_of(nonograms, 1))
    for number in (1, 2):
        win(at_home, entry_of(nonograms, number))
    for number in (2, 3):
        win(client, entry_of(nonograms, number))
    sign_in(client)
    player = Player.objects.get()
    assert solved(at_home, nonograms) == [1, 2, 3]
    assert Solve.objects.count() == 5
    assert [solve.first for solve in player.solves.all()] == [True] * 3
    goes = Attempt.objects.filter(player=player, number=1).order_by("created_at")
    assert list(goes.values_list("ordinal", "current")) == [(1, False), (2, True)]


def test_a_guest_who_keeps_playing_outlasts_the_life_of_a_session(client, nonograms, time_machine):
    began = timezone.now()
    for number, days in enumerate((0, 300, 600), 1):
        time_machine.move_to(began + timedelta(days))
        assert "sessionid" in win(client, entry_of(nonograms, number)).cookies
    assert solved(client, nonograms) == [1, 2, 3]
    assert "sessionid" not in win(client, entry_of(nonograms, 4)).cookies


def test_a_move_in_an_old_game_renews_the_session_too(client, nonograms, time_machine):
    attempt = attempt_in(send(client, entry_of(nonograms), []))
    time_machine.move_to(timezone.now() + timedelta(300))
    response = client.post(f"/attempts/{attempt.pk}/moves/", {"first": 0, "moves": "[]"})
    assert "sessionid" in response.cookies


def test_signing_out_leaves_nothing_of_the_account_behind(client, nonograms, ada):
    win(client, entry_of(nonograms))
    sign_in(client)
    client.post("/accounts/logout/")
    assert solved(client, nonograms) == []


def test_a_session_which_may_outlast_its_account_holds_no_name_or_address(client, ada):
    client.post("/accounts/login/", {"login": ada.email, "password": PASSWORD})
    assert is_signed_in(client)
    assert "ada" not in re.findall(r"\w+", str(client.session.load()))


def test_a_password_can_be_changed(client, ada):
    sign_in(client)
    new = {"password1": "another long phrase", "password2": "another long phrase"}
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    ada.refresh_from_db()
    assert ada.check_password("another long phrase")


def test_a_forgotten_password_is_reset_by_mail(client, ada, mailoutbox):
    client.post("/accounts/password/reset/", {"email": ada.email})
    link = re.search(r"/accounts/password/reset/key/\S+", mailoutbox[0].body)[0]
    new = {"password1": "another long phrase", "password2": "another long phrase"}
    client.post(client.get(link).url, new)
    sign_in(client, "another long phrase")
    assert is_signed_in(client)


def test_guessing_a_password_is_throttled(client, ada):
    for _ in range(5):
        sign_in(client, "wrong")
    assert "Too many failed login attempts" in sign_in(client).text
    assert not is_signed_in(client)


def test_the_admin_has_no_sign_in_of_its_own_to_get_round_the_throttle(client, ada):
    ada.is_staff = True
    ada.save()
    response = client.post("/admin/login/", {"username": "ada", "password": PASSWORD})
    assert response.url.startswith("/accounts/login/")
    assert not is_signed_in(client)
