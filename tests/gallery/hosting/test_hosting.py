import os
import shutil
import socket
import subprocess
import sys
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.test import Client
from huey.contrib.djhuey import HUEY

from gallery.home import views as home
from gallery.hosting import tasks
from gallery.hosting.health import mend_index
from gallery.site.models import Throttle
from puzzles.index.files import CensusFiles
from tests.playing import stocked


def manage(folder, *arguments, **settings):
    environment = {"PATH": os.environ["PATH"], "FOOTHOLD_DATA": str(folder), **settings}
    command = [sys.executable, "manage.py", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_behind_https_the_deployment_checks_are_clean(tmp_path):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    behind_https = manage(tmp_path, *check, FOOTHOLD_HTTPS="true", FOOTHOLD_HOSTS="example.com")
    assert behind_https.returncode == 0, behind_https.stderr


def test_by_default_debug_is_off_and_the_key_is_made_once_and_private(tmp_path):
    show = "from django.conf import settings as s; print(s.DEBUG, s.SECRET_KEY)"
    first, second = (manage(tmp_path, "shell", "-v0", "-c", show).stdout for _ in range(2))
    key = tmp_path / "secret_key"
    assert first == second == f"False {key.read_text()}\n"
    assert (len(key.read_text()) >= 50, key.stat().st_mode & 0o077) == (True, 0)


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_a_taken_port_is_refused_before_anything_is_built():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(CommandError, match=r"cannot listen on .* in use"),
    ):
        call_command("serve", port=taken.getsockname()[1])


def test_health_follows_the_index(client, mines, settings, tmp_path):
    settings.INDEX_DIR = tmp_path
    files = CensusFiles(mines.game, mines.form.size)
    files.ensure()
    assert client.get("/healthz").json() == {"database": "ok", "index": "ok"}
    os.truncate(files.folder / "order.npy", 200)
    response = client.get("/healthz")
    assert (response.status_code, response.json()["series"]) == (503, [mines.slug])


def test_health_follows_the_database(client, db):
    def down(*query):
        raise OperationalError

    with connection.execute_wrapper(down):
        response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, "unreachable")


def test_an_error_reaches_the_log_and_not_the_visitor(db, monkeypatch, caplog):
    def fail(request):
        raise RuntimeError("a secret cause")

    monkeypatch.setattr(home, "player_of", fail)
    response = Client(raise_request_exception=False).get("/")
    assert (response.status_code, "Something broke" in response.text) == (500, True)
    assert "a secret cause" in caplog.text
    assert "a secret cause" not in response.text


def test_an_unknown_host_name_is_told_what_to_set(client):
    response = client.get("/", headers={"Host": "elsewhere.example"})
    assert (response.status_code, "FOOTHOLD_HOSTS" in response.text) == (400, True)


def test_pages_forbid_inline_script(client, db):
    header = client.get("/")["Content-Security-Policy"]
    policy = dict(directive.split(None, 1) for directive in header.split(";"))
    assert policy.get("script-src", policy["default-src"]) == "'self'"


def test_pruning_forgets_expired_sign_in_throttles(db):
    cache.set("192.0.2.1", "old", timeout=-5)
    cache.set("192.0.2.2", "new", timeout=600)
    call_command("prune")
    with connection.cursor() as cursor:
        cursor.execute("SELECT cache_key FROM gallery_cache")
        assert cursor.fetchall() == [(cache.make_key("192.0.2.2"),)]


def test_health_follows_the_disk(client, db, monkeypatch, settings, tmp_path):
    assert client.get("/healthz").status_code == 200
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=4096))
        full = client.get("/healthz")
    assert (full.status_code, full.json()["disk"]) == (503, "full")
    settings.DATA_DIR = tmp_path / "gone"
    assert client.get("/healthz").json()["disk"] == "unwritable"


def test_a_damaged_index_fails_only_its_own_pages_until_it_is_mended(
    client, mines, settings, tmp_path
):
    other = stocked("nonogram/10x10")
    settings.INDEX_DIR, settings.BUILD_INDEX_ON_DEMAND = tmp_path, False
    refused = client.get(mines.get_absolute_url())
    assert (refused.status_code, "being rebuilt" in refused.text) == (503, True)
    for path in (other.get_absolute_url(), "/", "/daily/", "/me/", "/rankings/", "/play/"):
        assert client.get(path).status_code == 200, path
    mend_index()
    assert client.get(mines.get_absolute_url()).status_code == 200


def test_the_database_is_private_and_durable_and_hsts_binds_no_other_site(tmp_path):
    (database := tmp_path / "foothold.sqlite3").touch(0o644)
    show = """
from django.db import connection
from django.test import Client
print(*connection.cursor().execute("PRAGMA synchronous").fetchone())
print(Client().get("/robots.txt", secure=True, HTTP_HOST="localhost")["Strict-Transport-Security"])
"""
    shown = manage(tmp_path, "shell", "-v0", "-c", show, FOOTHOLD_HTTPS="true")
    assert shown.stdout.splitlines() == ["2", "max-age=2592000"], shown.stderr
    assert database.stat().st_mode & 0o077 == 0


def test_addresses_are_forgotten_every_hour_unasked(db):
    Throttle.objects.create(key="guests 192.0.2.1", minute=1)
    minutes = (datetime(2031, 1, 1, 3, minute, tzinfo=UTC) for minute in range(60))
    [due] = [t for m in minutes for t in HUEY.read_periodic(m) if t.name == "prune"]
    assert tasks.prune in tasks.AT_START
    tasks.prune.call_local()
    assert (type(due), Throttle.objects.count()) == (tasks.prune.task_class, 0)
