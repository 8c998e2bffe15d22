import json
import re

import pytest
from django.apps import apps
from django.contrib.auth.models import User

from gallery.community.crowd.activity import Activity
from gallery.community.daily.choosing import daily_on
from gallery.community.daily.models import today
from gallery.community.me import export
from gallery.play.models import Attempt
from gallery.players.models import Player
from gallery.progress.models import Solve, Tally
from solver.core.play import Move
from tests.community import client_of, guest, member, solve
from tests.curating import act
from tests.playing import PASSWORD, entry_of, send


def download(client):
    return b"".join(client.get("/me/data/").streaming_content).decode()


def fields_of(model):
    return {field.name for field in model._meta.concrete_fields} - {"id", "player"}


def test_a_download_holds_ones_own_data_and_no_secret(mines, monkeypatch):
    monkeypatch.setattr(export, "CHUNK", 2)
    ada = member("ada")
    for number in (1, 2, 3):
        solve(ada, mines, number)
    solve(member("bob"), mines, 5)
    ada.likes.create(series=mines, number=7)
    ada.answers.create(series=mines, number=8, round=1, right=True)
    ada.runs.create(kind="minesweeper", score=4)
    ada.reports.create(series=mines, number=7, reason="other", message='"Odd"\n')
    client = client_of(ada)
    send(client, entry_of(mines, 4), [Move("flag", 0, 0)])
    text = download(client)
    data = json.loads(text)
    assert data["account"]["username"] == "ada"
    assert sorted(one["puzzle"] for one in data["solves"]) == [
        f"minesweeper/4x4/{number}" for number in (1, 2, 3)
    ]
    assert [["flag", 0, 0, 0]] in [one["log"] for one in data["attempts"]]
    assert data["likes"][0]["puzzle"] == "minesweeper/4x4/7"
    assert data["reports"][0]["message"] == '"Odd"\n'
    assert data["answers"][0]["puzzle"] == "minesweeper/4x4/8"
    assert data["runs"][0]["score"] == 4
    assert data["ratings"][0]["value"] == ada.ratings.get().value
    assert "*" not in text
    assert ada.user.password not in text


def test_a_download_covers_every_row_of_a_players_that_is_not_a_total():
    owned = {relation.name for relation in Player._meta.related_objects}
    assert owned - {"ledgers"} == set(export.FIELDS)


def test_a_download_has_every_field_about_a_player_that_it_does_not_repeat():
    repeated = {"series", "number", "kind", "rule_set", "view", "log_tail", "move_count"}
    spoilers = {"record", "review"}
    assert fields_of(Attempt) - repeated - spoilers == set(export.FIELDS["attempts"]) - {"log"}
    assert fields_of(Solve) - repeated == set(export.FIELDS["solves"]) - {"puzzle"}
    assert fields_of(Player) - {"user", "guest_key"} == {*export.PLAYER, "settings"}


@pytest.mark.parametrize("played_since", [False, True])
def test_someone_signed_out_elsewhere_is_told_so_and_gets_no_file(mines, played_since):
    client = client_of(member("ada"))
    [link] = re.findall(r'href="(/me/data/[^"]*)">', client.get("/me/").text)
    client.post("/accounts/logout/")
    if played_since:
        send(client, entry_of(mines), [])
    answer = client.get(link, follow=True)
    assert "Content-Disposition" not in answer
    assert "You are signed out, so nothing was downloaded" in answer.text


def test_a_guest_can_download_and_a_stranger_cannot(client, db):
    assert client.get("/me/data/").url == "/accounts/login/"
    assert json.loads(download(client_of(guest())))["player"]["opted_out"] is False


def test_reports_of_names_and_dailies_are_in_a_download_without_the_other_party(db):
    ada, bob, daily = member("ada"), member("bob"), daily_on("minesweeper", today())
    ada.daily_reports.create(daily=daily, reason="other")
    ada.name_reports.create(named=bob, name="bob", reason="other", message="I am Ada")
    mine, his = (download(client_of(player)) for player in (ada, bob))
    assert json.loads(mine)["daily_reports"][0]["puzzle"] == daily.path
    assert json.loads(mine)["name_reports"][0]["message"] == "I am Ada"
    assert json.loads(his)["reports_of_name"][0]["name"] == "bob"
    assert "ada" not in his.lower()


def test_a_deleted_account_s_name_and_address_are_in_no_table(admin_client, settings):
    settings.EMAIL_BACKEND = "gallery.hosting.mail.QueueBackend"
    ada, bob = member("lovelace"), member("bob")
    ada.name_reports.create(named=bob, name="bob", reason="other")
    report = bob.name_reports.create(named=ada, name="lovelace", reason="other")
    act(admin_client, "/admin/players/namereport/", "withhold", report.pk)
    act(admin_client, "/admin/players/player/", "strike", ada.pk)
    client = client_of(ada)
    client.post("/accounts/email/", {"email": "lovelace@example.com", "action_add": ""})

    def holders():
        tables = {model: str(list(model._base_manager.values())) for model in apps.get_models()}
        return {model.__name__ for model, rows in tables.items() if "lovelace" in rows}

    assert holders() >= {"User", "NameClaim", "NameReport", "LogEntry", "EmailAddress", "Letter"}
    client.post("/me/delete/", {"password": PASSWORD})
    assert holders() == set()
    assert bob.reports_of_name.get().player is None


def test_an_account_can_opt_out_and_back_in(client, ada):
    assert client.post("/me/naming/", {"opted_out": "on"}).url == "/accounts/login/"
    client.force_login(ada)
    client.post("/me/naming/", {"opted_out": "on"})
    assert Player.objects.get().opted_out
    client.post("/me/naming/")
    assert not Player.objects.get().opted_out


@pytest.mark.parametrize("form", [{}, {"password": "not it"}, {"sure": "on"}])
def test_an_account_is_not_deleted_without_its_password(db, form):
    client = client_of(member("ada"))
    assert client.get("/me/delete/").status_code == 200
    assert client.post("/me/delete/", form).status_code == 400
    assert User.objects.exists()


@pytest.mark.parametrize("form", [{"password": PASSWORD}, {"sure": "on"}])
def test_shared_totals_outlive_a_deleted_player_without_the_name(nonograms, form):
    player = member("lovelace") if "password" in form else guest()
    solve(player, nonograms, 1)
    client = client_of(player)
    assert "lovelace" not in client.post("/me/delete/", form, follow=True).text
    assert not any(model.objects.exists() for model in (User, Player, Attempt, Tally))
    assert Activity.of_site().share.solved == 1
    solve(guest(), nonograms, 1)
    assert Solve.objects.get(first=True).player is None
    assert "By someone" in client.get("/nonogram/4x4/1/").text


def test_a_stranger_has_nothing_to_delete(client, db):
    assert client.post("/me/delete/", {"sure": "on"}).status_code == 404
