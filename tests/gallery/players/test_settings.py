import json
import re
from html import unescape

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client

from gallery.players.models import Player
from gallery.players.preferences import FIELDS
from tests.playing import entry_of, win

pytestmark = pytest.mark.django_db


def told(client):
    content = re.search(r'<meta name="settings" content="(.*?)"', client.get("/about/").text)
    return json.loads(unescape(content[1]))


def test_someone_who_only_browses_gets_no_row_or_session(client):
    page = client.get("/settings/").text
    assert all(f'name="{name}"' in page for name in FIELDS)
    assert client.post("/settings/", {"theme": "dark"}).status_code == 204
    assert not Player.objects.exists()
    assert not Session.objects.exists()
    assert told(client)["kept"] is None


def test_lines_are_crossed_out_and_all_is_silent_until_a_player_chooses(client):
    defaults = told(client)["defaults"]
    assert defaults["autoCross"]
    assert not any(defaults[name] for name in ("sound", "vibration", "symbols"))


def test_two_devices_of_an_account_each_change_only_what_they_send(client):
    other, user = Client(), User.objects.create_user("ada")
    for device in (client, other):
        device.force_login(user)
    assert told(other)["kept"] == {}
    client.post("/settings/", {"theme": "dark", "timer": "false"})
    other.post("/settings/", {"longPress": "700", "theme": "light"})
    assert told(client)["kept"] == {"theme": "light", "timer": False, "longPress": 700}


def test_a_bad_value_is_refused_and_changes_nothing(client):
    client.force_login(User.objects.create_user("ada"))
    response = client.post("/settings/", {"sound": "true", "theme": "pink"})
    assert response.status_code == 400
    assert "pink is not one of the available choices" in response.text
    assert told(client)["kept"] == {}


def test_a_guests_download_has_every_setting(client, mines):
    win(client, entry_of(mines))
    client.post("/settings/", {"sound": "true"})
    document = json.loads(b"".join(client.get("/me/data/").streaming_content))
    assert document["player"]["settings"].keys() == FIELDS.keys()
    assert document["player"]["settings"]["sound"] is True
