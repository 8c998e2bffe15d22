"""What the last release let in and this one would not: names, and a daily without its credit."""

import re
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
    assert Daily.objects.get().curation.author == "Ada"


@pytest.mark.slow
def test_an_old_address_resets_its_accounts_until_its_owner_confirms_it(
    transactional_db, tmp_path, client, mailoutbox
):
    def reset_by(email):
        mailoutbox.clear()
        Client().post("/accounts/password/reset/", {"email": email})
        return {re.search(r"password for (\w+),", mail.body)[1] for mail in mailoutbox}

    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as old:
        old.executescript(DUMP.read_text(encoding="utf-8"))
        old.execute("UPDATE auth_user SET email = 'Old@example.com'")
        old.commit()
    call_command("restore", tmp_path / "old.sqlite3")
    assert reset_by("old@example.com") >= {"ada", "cora"}
    owner = {"username": "bob", "email": "old@example.com", "password1": PASSWORD}
    client.post("/accounts/signup/", owner)
    client.post(re.search(r"/accounts/confirm-email/\S+", mailoutbox[-1].body)[0])
    assert reset_by("old@example.com") == {"bob"}
