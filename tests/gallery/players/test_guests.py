"""A guest's record outlasts the site's secret key, and whatever the browser was before."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core import signing
from django.core.management import call_command
from django.test import Client

from gallery.players.models import Player
from tests.playing import PASSWORD, entry_of, win

pytestmark = pytest.mark.django_db

DUMP = Path(__file__).parents[2] / "releases" / "1.0.0.sql"


def record(client):
    page = client.get("/me/").context
    return page["user"].get_username(), page["solved"]


def sign_up(client):
    client.post("/accounts/signup/", {"username": "bob", "password1": PASSWORD})


def holding(session_key):
    client = Client()
    client.cookies["sessionid"] = session_key
    return client


def test_a_guest_keeps_their_record_when_the_secret_key_changes(client, nonograms, settings):
    win(client, entry_of(nonograms, 1))
    settings.SECRET_KEY = "another key"
    win(client, entry_of(nonograms, 2))
    assert record(client) == ("", 2)
    settings.SECRET_KEY = "a third key"
    sign_up(client)
    assert record(client) == ("bob", 2)


@pytest.mark.slow
@pytest.mark.parametrize("more", [{}, {"compressed": "a" * 200}])
def test_a_guest_keeps_their_record_in_an_old_backup_from_another_machine(
    transactional_db, tmp_path, more
):
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as old:
        old.executescript(DUMP.read_text(encoding="utf-8"))
        [(guest,)] = old.execute("SELECT id FROM players_player WHERE user_id IS NULL")
        data = signing.dumps({"guest": guest, **more}, key="the old machine's", compress=True)
        sessions = [("k" * 32, data), ("d" * 32, ".damaged")]
        old.executemany("INSERT INTO django_session VALUES (?, ?, '2999-01-01')", sessions)
        old.commit()
    call_command("restore", tmp_path / "old.sqlite3")
    assert [record(holding(key)) for key, _ in sessions] == [("", 2), ("", 0)]


@pytest.mark.parametrize("fate", ["deleted", "switched off", "given a new password"])
def test_a_device_whose_account_was_lost_elsewhere_keeps_what_it_solves_next(
    client, nonograms, ada, fate
):
    client.force_login(ada)
    if fate == "deleted":
        ada.delete()
    else:
        User.objects.update(**{"is_active": False} if fate == "switched off" else {"password": "!"})
    win(client, entry_of(nonograms))
    User.objects.update(is_active=True)
    assert record(client) == ("", 1)
    sign_up(client)
    assert record(client) == ("bob", 1)


def test_a_guests_cookie_opens_nothing_once_they_have_signed_up(client, nonograms):
    win(client, entry_of(nonograms))
    key = client.cookies["sessionid"].value
    sign_up(client)
    assert record(holding(key)) == ("", 0)
    assert Player.objects.get().guest_key is None


def test_a_made_up_cookie_does_not_become_a_guests_key(nonograms):
    win(holding("k" * 32), entry_of(nonograms))
    assert record(holding("k" * 32)) == ("", 0)
