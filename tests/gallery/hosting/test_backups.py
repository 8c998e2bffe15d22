import os
import resource
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client

from gallery.hosting.occupancy import serving
from gallery.players.models import Player
from puzzles.models import Curation
from solver.core.play import Move
from tests.playing import entry_of, send, stocked, win

pytestmark = pytest.mark.django_db(transaction=True)


def everything():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }


@pytest.fixture
def backup(client, nonograms, ada, tmp_path):
    client.force_login(ada)
    win(client, entry_of(stocked("minesweeper/9x9-10")))
    send(Client(), entry_of(nonograms), [Move("fill", 1, 1)])
    Curation.objects.create(series=nonograms, number=5, title="Æsop’s “fox”; DROP %s", hidden=True)
    call_command("backup", tmp_path / "backup.sqlite3")
    return tmp_path / "backup.sqlite3"


def test_a_restored_site_has_every_row_and_goes_on(client, nonograms, backup):
    before, contents = everything(), backup.read_bytes()
    call_command("flush", interactive=False)
    call_command("restore", backup)
    assert everything() == before
    assert backup.read_bytes() == contents
    assert client.get("/minesweeper/9x9-10/?status=solved").context["stretch"].total == 1
    win(Client(), entry_of(nonograms))
    assert Player.objects.count() == 3


def test_a_database_in_use_is_replaced_only_on_request(nonograms, backup):
    before = everything()
    win(Client(), entry_of(nonograms))
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", backup)
    assert Player.objects.count() == 3
    call_command("restore", backup, replace=True)
    assert everything() == before


def test_a_backup_overwrites_nothing_and_is_private(backup):
    assert backup.stat().st_mode & 0o077 == 0
    with pytest.raises(CommandError, match="there already"):
        call_command("backup", backup)


def from_the_future(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'play', '9999', '2040-01-01')")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "no such file"),
        (lambda path: path.write_bytes(b""), "not a whole Foothold database"),
        (lambda path: path.write_text("some notes"), "not a whole Foothold database"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "not a whole|damaged"),
        (from_the_future, "later release"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_is_lost(backup, spoil, cause):
    before = everything()
    spoil(backup)
    with pytest.raises(CommandError, match=cause):
        call_command("restore", backup, replace=True)
    assert everything() == before


def overwrite(path):
    path.write_text("some notes " * 1000)


def drop_a_table(path):
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE puzzles_curation" + ("" if path.exists() else " CASCADE"))


@pytest.mark.parametrize("damage", [overwrite, lambda path: os.truncate(path, 9000), drop_a_table])
def test_a_damaged_database_is_replaced(backup, damage):
    if connection.vendor != "sqlite" and damage is not drop_a_table:
        pytest.skip("only SQLite's file is ours to damage")
    before = everything()
    connection.close()
    damage(Path(connection.settings_dict["NAME"]))
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", backup)
    call_command("restore", backup, replace=True)
    assert everything() == before


def test_nothing_is_restored_under_a_running_site(nonograms, backup, monkeypatch):
    monkeypatch.setenv("PGAPPNAME", "")
    win(Client(), entry_of(nonograms))
    with serving(), pytest.raises(CommandError, match="site is running"):
        call_command("restore", backup, replace=True)
    assert Player.objects.count() == 3


@contextmanager
def little_room():
    """No file of this process can grow past a few pages."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_full_destination_is_named_and_nothing_is_lost(backup):
    before, folder = everything(), backup.parent
    with little_room(), pytest.raises(CommandError, match=f"{folder}: the disk is full"):
        call_command("backup", folder / "another")
    with little_room(), pytest.raises(CommandError, match="the disk is full"):
        call_command("restore", backup, replace=True)
    assert (everything(), list(folder.iterdir())) == (before, [backup])


def test_a_destination_that_is_not_there_is_named(tmp_path):
    with pytest.raises(CommandError, match="nowhere: a file cannot be written there"):
        call_command("backup", tmp_path / "nowhere" / "backup")
