import os
import resource
import sqlite3
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from gallery.catalogue.dataset.downloads import downloads_of
from gallery.hosting.occupancy import serving
from gallery.players.models import Player
from puzzles.models import Curation, Gap, Series
from puzzles.publishing import publish
from solver.core.play import Move
from tests.playing import entry_of, generated, send, stocked, win

pytestmark = pytest.mark.django_db(transaction=True)
on_postgresql = pytest.mark.skipif(connection.vendor == "sqlite", reason="needs PostgreSQL")
SERIES = "minesweeper/9x9-10"


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path_factory):
    settings.DATA_DIR = tmp_path_factory.mktemp("data")


def everything():
    """Every row, less what a restore renews."""
    return {
        model._meta.label: [
            row | {"identity": None} for row in model._base_manager.order_by("pk").values()
        ]
        for model in apps.get_models(include_auto_created=True)
        if model is not Gap
    }


@pytest.fixture
def backup(client, nonograms, ada, tmp_path):
    client.force_login(ada)
    win(client, entry_of(stocked(SERIES)))
    send(Client(), entry_of(nonograms), [Move("fill", 1, 1)])
    Curation.objects.create(series=nonograms, number=5, title="Æsop’s “fox”; DROP %s", hidden=True)
    call_command("backup", tmp_path / "backup.sqlite3")
    return tmp_path / "backup.sqlite3"


def test_a_restored_site_has_every_row_and_goes_on(client, nonograms, backup):
    before, contents = everything(), backup.read_bytes()
    call_command("flush", interactive=False)
    if connection.vendor == "sqlite":
        Path(connection.settings_dict["NAME"]).chmod(0o644)
    call_command("restore", backup)
    if connection.vendor == "sqlite":
        assert Path(connection.settings_dict["NAME"]).stat().st_mode & 0o077 == 0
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


def test_no_number_is_given_again_on_a_new_machine_or_on_the_old_one(backup, time_machine):
    boards, grids = iter(generated(SERIES, 7)[3:]), iter(generated("nonogram/6x6", 4))
    given = []

    def publish_more():
        given.extend(one.address for one in publish([next(boards), next(grids)]))

    download = downloads_of(Series.objects.get(shape="9x9-10"))[0]
    publish_more()
    call_command("flush", interactive=False)
    call_command("restore", backup)
    assert downloads_of(Series.objects.get(shape="9x9-10"))[0].name != download.name
    publish_more()
    call_command("restore", backup, replace=True)
    publish_more()
    call_command("flush", interactive=False)
    time_machine.move_to(timezone.now() + timedelta(days=1))
    call_command("restore", backup)
    publish_more()
    assert given[:4] == [f"{SERIES}/4", "nonogram/6x6/1", f"{SERIES}/100004", "nonogram/6x6/100001"]
    assert len(set(given)) == 8


@on_postgresql
def test_a_move_from_sqlite_leaves_no_gap_but_a_second_use_of_that_file_does(backup, settings):
    live = backup.rename(settings.DATA_DIR / "foothold.sqlite3")
    for number in (4, 100_004):
        call_command("flush", interactive=False)
        call_command("restore", live)
        assert publish(generated(SERIES, 4))[-1].number == number


@contextmanager
def made(sql, undo):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        try:
            yield cursor
        finally:
            cursor.execute(undo)


@on_postgresql
def test_another_program_s_table_stays_though_it_is_named_like_ours(backup):
    with made("CREATE TABLE play_lists AS SELECT 7", "DROP TABLE play_lists") as cursor:
        call_command("restore", backup, replace=True)
        cursor.execute("SELECT * FROM play_lists")
        assert cursor.fetchall() == [(7,)]


@on_postgresql
def test_nothing_is_restored_where_another_program_leans_on_our_tables(backup):
    before = everything()
    others = {
        "view names depends on": (
            "CREATE VIEW names AS SELECT username FROM auth_user",
            "DROP VIEW names",
        ),
        "on table shop depends on": (
            "CREATE TABLE shop (buyer int REFERENCES auth_user)",
            "DROP TABLE shop",
        ),
        "another program uses": (
            "INSERT INTO django_migrations VALUES (999, 'shop', '0001', now())",
            "DELETE FROM django_migrations WHERE id = 999",
        ),
    }
    for cause, statements in others.items():
        with made(*statements), pytest.raises(CommandError, match=cause):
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


@pytest.mark.skipif(connection.vendor != "sqlite" or os.geteuid(), reason="needs SQLite and root")
def test_root_restores_a_lost_file_for_the_owner_of_its_folder(backup, settings, monkeypatch):
    os.chown(settings.DATA_DIR, 1234, 1234)
    connection.close()
    # Undone at once, or the flush after this test would empty that file and not the tests' own.
    with monkeypatch.context() as patch:
        patch.setitem(connection.settings_dict, "NAME", lost := settings.DATA_DIR / "lost")
        call_command("restore", backup, replace=True)
        connection.close()
    assert lost.stat().st_uid == 1234


def test_nothing_is_restored_under_a_running_site(nonograms, backup, monkeypatch):
    monkeypatch.setenv("PGAPPNAME", "")
    win(Client(), entry_of(nonograms))
    with serving(), pytest.raises(CommandError, match="site is running"):
        call_command("restore", backup, replace=True)
    with Path(f"{backup}.lock").open("ab") as served:
        locks.lock(served, locks.LOCK_SH)
        with pytest.raises(CommandError, match=f"site is running on {backup}"):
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
