"""A database made by each release must open, whole, in this one. Never edit a dump."""

import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from gallery.community.daily.models import Daily
from gallery.editing.curation.models import Collection, Like
from gallery.play.models import Attempt
from gallery.progress.models import Solve
from puzzles.catalogue import entry_at
from solver.core.limits import COMMAND_BUDGET
from tests.curating import numbers_in
from tests.playing import PASSWORD, attempt_in, send, winning_moves

DUMPS = sorted(Path(__file__).parent.glob("*.sql"))


@pytest.fixture(params=DUMPS, ids=lambda dump: dump.stem)
def released(request, transactional_db, tmp_path, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as old:
        old.executescript(request.param.read_text(encoding="utf-8"))
    call_command("restore", tmp_path / "old.sqlite3")


def test_this_release_has_its_dump():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert project["version"] in [dump.stem for dump in DUMPS]


def test_accounts_solves_and_totals_are_all_there(released, client):
    assert User.objects.get(username="cora").has_perm("curation.add_draft")
    assert client.login(username="ada", password=PASSWORD)
    solves = Solve.objects.order_by("pk")
    assert [(solve.address, solve.player.is_guest, solve.first) for solve in solves] == [
        ("minesweeper/5x5/1234", False, True),
        ("nonogram/5x5/25309575", False, True),
        ("minesweeper/9x9-10/2", False, True),
        ("minesweeper/5x5/1234", True, False),
        ("nonogram/10x10/1", True, True),
    ]
    assert client.get("/me/").context["solved"] == 3
    assert client.get("/minesweeper/5x5/?status=nobody").context["stretch"].total == 386_328


def test_each_address_has_its_puzzle_and_each_game_can_be_finished(released, client):
    played = Attempt.objects.exclude(series=None)
    assert played.count() == 7
    for attempt in played:
        entry = entry_at(attempt.subject)
        assert entry.puzzle == attempt.puzzle
        assert entry.profile == entry.game.engine.certify(entry.puzzle, COMMAND_BUDGET).profile
    client.force_login(User.objects.get(username="ada"))
    unfinished = list(Attempt.objects.resumable().order_by("subject"))
    assert [one.subject for one in unfinished] == ["minesweeper/5x5/386329", "nonogram/10x10/2"]
    for attempt in unfinished:
        assert f'data-view="{attempt.view}"' in client.get(attempt.get_absolute_url()).text
        rest = winning_moves(attempt.game, attempt.puzzle)
        assert attempt_in(send(client, attempt, rest, attempt.move_count)).outcome == "won"


def test_curation_and_the_daily_are_all_there(released, client):
    assert "Café “seven”" in client.get("/nonogram/5x5/7/").text
    assert entry_at("nonogram/5x5/7").curation.featured
    assert client.get("/minesweeper/9x9-10/1/").status_code == 404
    assert numbers_in(Collection.objects.get()) == [3, 1, 2]
    assert Like.objects.get().address == "nonogram/5x5/7"
    daily = Daily.objects.get()
    assert Attempt.objects.won().get(subject=daily.path).puzzle == daily.puzzle
