"""A database made by each release must open, whole, in this one.

Opening one takes seconds, so each test opens it once and makes several checks.
"""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.test import Client

from gallery.community.daily.models import Daily
from gallery.community.rankings.models import BestTime
from gallery.community.rankings.times import recount_times
from gallery.editing.curation.models import Collection, Draft, Like
from gallery.editing.making.models import SharedPuzzle
from gallery.hosting.backups import BACKUP, connected
from gallery.play.models import Attempt
from gallery.players.models import Player
from gallery.progress import ledgers
from gallery.progress.models import Ledger, Solve
from puzzles.catalogue import entry_at
from solver.core.limits import COMMAND_BUDGET
from tests.community import stored_totals
from tests.curating import numbers_in
from tests.playing import HTMX, PASSWORD, attempt_in, send, winning_moves
from tests.releases import dumps

RELEASES = sorted(dump.stem for dump in Path(__file__).parent.glob("*.sql"))
PASSING = {"gallery_cache", "gallery_throttle", "progress_sheet", "sqlite_sequence"}
"""Tables that hold nothing that anyone did, or only repeat it."""


@pytest.fixture(params=[dumps.restore, dumps.migrate])
def open_release(request, transactional_db, tmp_path, settings, monkeypatch, time_machine):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    settings.SECRET_KEY = dumps.SECRET_KEY
    monkeypatch.setattr("django.contrib.auth.hashers.PBKDF2PasswordHasher.iterations", 1000)
    time_machine.move_to(dumps.DUMPED_AT, tick=False)

    def open_release(release):
        path = dumps.database_of(release, tmp_path)
        request.param(path)
        check_no_table_lost_rows(path)
        check_ledgers()

    return open_release


def test_every_earlier_release_has_its_dump():
    project = (Path(__file__).parents[2] / "pyproject.toml").read_text()
    major = int(re.search(r'^version = "(\d+)', project, re.MULTILINE)[1])
    assert {f"{earlier}.0.0" for earlier in range(1, major)} <= set(RELEASES)


def test_migrations_touch_only_the_database_that_they_are_given(
    db, tmp_path, django_assert_num_queries
):
    with connected(dumps.database_of(RELEASES[-1], tmp_path)), django_assert_num_queries(0):
        call_command("migrate", database=BACKUP, verbosity=0)


def test_the_first_release_opens_whole(open_release):
    open_release("1.0.0")
    solves = Solve.objects.order_by("pk")
    assert [(solve.address, solve.player.is_guest, solve.first) for solve in solves] == [
        ("minesweeper/5x5/1234", False, True),
        ("nonogram/5x5/25309575", False, True),
        ("minesweeper/9x9-10/2", False, True),
        ("minesweeper/5x5/1234", True, False),
        ("nonogram/10x10/1", True, True),
    ]
    ada = signed_in("ada")
    assert ada.get("/me/").context["solved"] == 3
    assert ada.get("/minesweeper/5x5/?status=nobody").context["stretch"].total == 386_328
    assert Like.objects.get().address == "nonogram/5x5/7"
    check_curation(Collection.objects.get())
    check_puzzles_and_open_games(ada)


def test_the_second_release_opens_whole(open_release):
    open_release("2.0.0")
    visitors = {name: Client() for name in dumps.SESSION_COOKIES}
    for name, client in visitors.items():
        client.cookies["sessionid"] = dumps.SESSION_COOKIES[name]
    pages = {name: client.get("/me/").context for name, client in visitors.items()}
    solved = {name: pages[name]["solved"] for name in ("ada", "bob", "eve", "guest", "other")}
    assert solved == {"ada": 5, "bob": 1, "eve": 1, "guest": 2, "other": 1}
    assert [page["user"].username for page in pages.values()] == [*list(pages)[:4], "", ""]
    assert visitors["cora"].get("/admin/curation/draft/").status_code == 200
    assert EmailAddress.objects.get(user__username="ada", verified=True).email == "ada@example.com"
    assert Solve.objects.get(player=None).address == "minesweeper/5x5/99"
    check_curation(Collection.objects.get(slug="picks"))
    check_credit_and_links(visitors["bob"])
    long_game = Attempt.objects.get(subject="nonogram/10x10/2")
    assert long_game.log_pages.count() == 2
    assert len(long_game.moves) == long_game.move_count
    check_times(visitors["ada"])
    check_puzzles_and_open_games(visitors["ada"])


def check_times(ada):
    """The dailies' tables stand, free play has its records of speed, and no replay is public."""

    def rows(path):
        page = Client().get(f"/rankings/{path}").context
        return [(*row[:3], row.replay) for row in (page.get("daily_table") or page["table"]).rows]

    assert rows("daily/minesweeper/2026-12-28/") == [(1, "ada", "49.00 s", None)]
    dailies = BestTime.objects.filter(leaderboard__startswith="daily/")
    assert sorted(dailies.values_list("milliseconds", flat=True)) == [49_000] * 6 + [84_000] * 6
    assert rows("?table=beginner&span=all") == [(1, "ada", "52.00 s", None)]
    best = BestTime.objects.get(span="all", measure="3bvs")
    assert best.three_bv == best.attempt.puzzle.three_bv
    assert Client().get(f"/rankings/replays/{best.attempt_id}/").status_code == 404
    assert ada.get(f"/attempts/{best.attempt_id}/replay/").status_code == 200
    assert "data-start=" in ada.get("/daily/minesweeper/2026-12-28/").text
    migrated = stored_totals()["times"]
    recount_times(list(Player.objects.values_list("pk", flat=True)))
    assert stored_totals()["times"] == migrated


def signed_in(name):
    client = Client()
    assert client.login(username=name, password=PASSWORD)
    return client


def check_ledgers():
    for ledger in Ledger.objects.all():
        whose = {"player": ledger.player_id} if ledger.player_id else {"first": True}
        solves = Solve.objects.filter(series=ledger.series_id, **whose)
        assert sorted(ledgers.read(ledger)) == sorted(solves.values_list("number", flat=True))


def check_no_table_lost_rows(path):
    with closing(sqlite3.connect(path)) as old, connection.cursor() as new:
        tables = {name for (name,) in old.execute("SELECT tbl_name FROM sqlite_master")}
        for table in sorted(tables - PASSING):
            new.execute(count := f"SELECT count(*) FROM {table}")
            assert new.fetchone() >= old.execute(count).fetchone(), table


def check_curation(picks):
    assert User.objects.get(username="cora").has_perm("curation.add_draft")
    assert "Café “seven”" in Client().get("/nonogram/5x5/7/").text
    assert entry_at("nonogram/5x5/7").curation.featured
    assert Client().get("/minesweeper/9x9-10/1/").status_code == 404
    assert numbers_in(picks) == [3, 1, 2]


def check_credit_and_links(winner):
    once_a_daily = entry_at("nonogram/6x6/1")
    assert (once_a_daily.title, once_a_daily.hidden) == ("Kite", True)
    assert entry_at("nonogram/pictures/1").revealed_title == "Aardvark"
    assert [str(draft) for draft in Draft.objects.order_by("pk")] == ["Lamp", "Waiting", "Boot"]
    boot, board = (link.get_absolute_url() for link in SharedPuzzle.objects.order_by("pk"))
    assert "Boot" in winner.get(boot, headers=HTMX).text
    assert Client().get(board).status_code == 200


def check_puzzles_and_open_games(ada):
    """Each address still has the puzzle that was played there, and Ada can finish her games."""
    for attempt in Attempt.objects.exclude(series=None):
        entry = entry_at(attempt.subject)
        assert entry.puzzle == attempt.puzzle
        assert entry.profile == entry.game.engine.certify(entry.puzzle, COMMAND_BUDGET).profile
    for daily in Daily.objects.begun():
        assert {one.puzzle for one in Attempt.objects.won().filter(subject=daily.path)} == {
            daily.puzzle
        }
    unfinished = Attempt.objects.resumable().filter(player__user__username="ada")
    assert {one.subject for one in unfinished} == {"minesweeper/5x5/386329", "nonogram/10x10/2"}
    for attempt in unfinished:
        assert f'data-view="{attempt.view}"' in ada.get(attempt.get_absolute_url()).text
        rest = winning_moves(attempt.game, attempt.puzzle)
        assert attempt_in(send(ada, attempt, rest, attempt.move_count)).outcome == "won"
