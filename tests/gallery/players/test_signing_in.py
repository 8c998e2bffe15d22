import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from gallery.players import names
from tests.playing import PASSWORD, entry_of, win

pytestmark = pytest.mark.django_db

LOCKED = "Too many failed login attempts"
NEW = "another long phrase"


def sign_up(client, name="ada", password=PASSWORD, **fields):
    return client.post("/accounts/signup/", {"username": name, "password1": password, **fields})


def sign_in(client, login="ada", password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": login, "password": password}, **extra)


def who(client):
    return client.get("/me/").context["user"].get_username()


def test_a_sign_up_sent_again_with_the_old_cookie_signs_in_to_the_same_record(client, nonograms):
    win(client, entry_of(nonograms))
    again = Client()
    again.cookies["sessionid"] = client.cookies["sessionid"].value
    for sender in (client, again):
        assert sign_up(sender, email="ada@example.com").url == "/me/"
    assert (who(again), again.get("/me/").context["solved"]) == ("ada", 1)


@pytest.mark.parametrize(
    ("name", "password", "winner"), [("ada", PASSWORD, "ada"), ("ada", NEW, ""), ("ADA", NEW, "")]
)
def test_a_sign_up_that_loses_a_race_makes_no_account(
    client, ada, monkeypatch, name, password, winner
):
    monkeypatch.setattr(names, "validate_free", lambda *_: None)
    answer = sign_up(client, name, password)
    assert (who(client), User.objects.count()) == (winner, 1)
    assert winner or names.TAKEN in answer.text


def test_trying_a_taken_name_does_not_lock_its_owner_out(client, ada):
    User.objects.update(date_joined=timezone.now() - timedelta(hours=1))
    for _ in range(6):
        assert names.TAKEN in sign_up(client, password=NEW).text
    assert sign_in(client).url == "/me/"


def test_signing_up_is_no_way_round_the_limit_on_guesses(client, ada):
    for _ in range(5):
        sign_up(client, password=NEW)
    sign_up(client)
    assert who(client) == ""


@pytest.mark.parametrize("login", ["ada", "ada@example.com"])
@pytest.mark.parametrize("changer", ["a reset", "staff"])
def test_a_new_password_lifts_the_lock(client, ada, mailoutbox, login, changer):
    for _ in range(5):
        sign_in(client, login, "wrong")
    assert LOCKED in sign_in(client, login).text
    if changer == "staff":
        ada.set_password(NEW)
        ada.save()
    else:
        client.post("/accounts/password/reset/", {"email": ada.email})
        link = re.search(r"/accounts/password/reset/key/\S+", mailoutbox[0].body)[0]
        client.post(client.get(link).url, {"password1": NEW, "password2": NEW})
    sign_in(client, login, NEW)
    assert who(client) == "ada"


def test_no_host_address_or_spelling_escapes_the_lock(client, ada):
    for guess, login in enumerate(["ada", "ADA", "Ada", " ada ", "ａｄａ"]):
        sign_in(
            client, login, "wrong", HTTP_HOST=f"localhost:{guess}", REMOTE_ADDR=f"10.0.0.{guess}"
        )
    assert LOCKED in sign_in(client, HTTP_HOST="127.0.0.1:99").text


def test_giving_a_locked_address_to_another_account_does_not_lift_the_lock(client, ada):
    for _ in range(5):
        sign_in(client, ada.email, "wrong")
    assert sign_up(Client(), "bob", NEW, email=ada.email).url == "/me/"
    assert LOCKED in sign_in(client, ada.email).text


def test_a_lock_does_not_tell_whose_an_address_is(client, ada):
    for _ in range(5):
        sign_in(client, "ada", "wrong")
    assert LOCKED not in sign_in(client, "ada@example.com", "wrong").text


@pytest.mark.parametrize(
    ("guesser", "neighbour"),
    [("10.9.9.{}, 192.0.2.1", "192.0.2.2"), ("2001:db8::{}", "2001:db8:0:1::1")],
)
def test_behind_a_proxy_guesses_count_against_the_visitor_s_own_address(
    client, ada, settings, guesser, neighbour
):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    for guess in range(100):
        sign_in(client, f"user{guess}", "wrong", HTTP_X_FORWARDED_FOR=guesser.format(guess))
    assert LOCKED in sign_in(client, HTTP_X_FORWARDED_FOR=guesser.format(99)).text
    assert sign_in(client, HTTP_X_FORWARDED_FOR=neighbour).url == "/me/"


def test_a_class_behind_one_address_signs_up_and_in_though_everyone_mistypes():
    pupils = {f"pupil{number}": Client() for number in range(40)}
    for name, browser in pupils.items():
        assert sign_up(browser, name, "short").status_code == 200
        assert sign_up(browser, name, email=f"{name}@example.com").url == "/me/"
    for name in pupils:
        for _ in range(2):
            assert LOCKED not in sign_in(Client(), name, "mistyped").text
        assert sign_in(Client(), name).url == "/me/"
        asked = Client().post("/accounts/password/reset/", {"email": f"{name}@example.com"})
        assert asked.status_code == 302


def test_a_lock_in_the_cache_is_waited_for_but_another_key_is_not(monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: cache.clear())
    assert [cache.add("count", 1) for _ in range(2)] == [True, False]
    assert [cache.add("count:lock", 1) for _ in range(2)] == [True, True]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_class_can_press_the_button_at_the_same_moment():
    def join(number):
        try:
            return sign_up(Client(), f"pupil{number}").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(40) as pupils:
        assert set(pupils.map(join, range(40))) == {302}


@pytest.mark.parametrize("name", ["Émile", "émile"])
@pytest.mark.parametrize("way", ["changepassword", "the admin"])
def test_the_host_can_give_a_new_password(client, admin_client, monkeypatch, name, way):
    twins = {one: User.objects.create_user(one, password=PASSWORD) for one in ("Émile", "émile")}
    if way == "changepassword":
        monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
        call_command("changepassword", name)
    else:
        fields = {"password1": NEW, "password2": NEW, "usable_password": "true"}
        admin_client.post(f"/admin/auth/user/{twins[name].pk}/password/", fields)
    sign_in(client, name, NEW)
    assert who(client) == name
    assert User.objects.exclude(username=name).get(is_staff=False).check_password(PASSWORD)


def test_names_that_differ_only_by_case_each_sign_in_to_their_own_account():
    passwords = {"Admin": PASSWORD, "admin": NEW}
    for name, password in passwords.items():
        User.objects.create_user(name, password=password)
    for name, password in passwords.items():
        client = Client()
        sign_in(client, name, NEW if password == PASSWORD else PASSWORD)
        assert who(client) == ""
        sign_in(client, name, password)
        assert who(client) == name
        assert client.post("/me/delete/", {"password": "wrong"}).status_code == 400
    assert client.post("/me/delete/", {"password": NEW}).url == "/"
    assert User.objects.get().username == "Admin"


def test_a_session_from_the_last_release_is_still_signed_in(client, ada):
    client.force_login(ada, "allauth.account.auth_backends.AuthenticationBackend")
    assert who(client) == "ada"
