"""What the last release let in and this one would not: names, and a daily without its credit."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

from gallery.community.daily.models import Daily
from gallery.players.models import NameReport, Player
from tests.playing import PASSWORD

DUMP = Path(__file__).parents[2] / "releases" / "1.0.0.sql"
STAFF = {"Admin": False, "admin": True, "someone": False, "Dickson": False, "a@example.com": False}
INSERT = """INSERT INTO auth_user (username, password, is_staff, is_superuser, is_active,
first_name, last_name, email, date_joined)
VALUES (?, ?, ?, false, true, '', '', '', '2026-01-01')"""
CREDIT_THE_DRAFT = """INSERT INTO curation_draft (kind, record, code, fingerprint, title, author,
copyright, licence, shape, note, source, created_at)
SELECT kind, record, code, fingerprint, '', 'Ada', '', '', '9x9', '', '', '2026-01-01'
FROM daily_daily"""


@pytest.mark.slow
def test_every_account_still_signs_in_and_reserved_names_wait_for_a_curator(
    transactional_db, tmp_path
):
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as old:
        old.executescript(DUMP.read_text(encoding="utf-8"))
        rows = [(name, make_password(PASSWORD + name), staff) for name, staff in STAFF.items()]
        old.executemany(INSERT, rows)
        old.execute(CREDIT_THE_DRAFT)
        old.commit()
    call_command("restore", tmp_path / "old.sqlite3")
    for name in STAFF:
        client = Client()
        client.post("/accounts/login/", {"login": name, "password": PASSWORD + name})
        assert client.get("/me/").context["user"].username == name
    withheld = Player.objects.filter(name_withheld=True)
    assert set(map(str, withheld)) == {"Admin", "someone"}
    assert {report.named for report in NameReport.objects.filter(status="open")} == set(withheld)
    assert User.objects.get(nameclaim=None).username == "admin"
    assert Daily.objects.get().author == "Ada"
