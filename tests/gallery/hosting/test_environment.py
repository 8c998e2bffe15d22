import os
import re
import shutil
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from gallery.hosting import environment as env
from tests.commands import ROOT


def manage(folder, *arguments, before=(), **variables):
    environment = {"PATH": os.environ["PATH"], "FOOTHOLD_DATA": str(folder), **variables}
    command = [*before, sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def one_line(run):
    assert (run.returncode, len(run.stderr.splitlines())) == (1, 1), run.stderr
    return run.stderr


@pytest.mark.parametrize(
    "url",
    [
        "postgres://ada:hunter/two@127.0.0.1/puzzles",
        "postgres://ada:1234/hunter@127.0.0.1/puzzles",
        "postgres://ada:hunter#two@127.0.0.1/puzzles",
        "postgres://ada:12?hunter@127.0.0.1/puzzles",
        "postgres://ada:hunter[two@127.0.0.1/puzzles",
        "postgres://ada:hunter@127.0.0.1:port/puzzles",
        "postgress://ada:hunter@127.0.0.1/puzzles",
        "mysql://ada:hunter@127.0.0.1/puzzles",
        "ada:hunter@127.0.0.1/puzzles",
    ],
)
def test_a_bad_database_url_is_refused_without_its_password(monkeypatch, tmp_path, recwarn, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL must be like") as refusal:
        env.database(tmp_path)
    assert "hunter" not in str(refusal.value)
    assert not recwarn


@pytest.mark.parametrize(
    ("url", "key", "value"),
    [
        ("postgres://ada:a%2Fb%23c@127.0.0.1/puzzles", "PASSWORD", "a/b#c"),
        ("postgres://ada:a@b@127.0.0.1/puzzles", "PASSWORD", "a@b"),
        ("postgres://127.0.0.1:5432/puzzles?user=ada@site", "OPTIONS", {"user": "ada@site"}),
        ("sqlite:////srv/a@b.sqlite3", "NAME", "/srv/a@b.sqlite3"),
    ],
)
def test_a_good_database_url_is_read(monkeypatch, tmp_path, url, key, value):
    monkeypatch.setattr(env, "find_spec", bool)
    monkeypatch.setenv("DATABASE_URL", url)
    assert env.database(tmp_path)[key] == value


def test_a_missing_driver_is_named_with_its_remedy(monkeypatch, tmp_path):
    monkeypatch.setattr(env, "find_spec", lambda name: None)
    monkeypatch.setenv("DATABASE_URL", "postgres://127.0.0.1/puzzles")
    with pytest.raises(ImproperlyConfigured, match=r"driver is missing.*\[postgres\]"):
        env.database(tmp_path)


@pytest.mark.parametrize("url", ["smpt://ada:hunter@127.0.0.1", "smtp://ada:hunter/2@127.0.0.1"])
def test_a_bad_email_url_is_refused_without_its_password(monkeypatch, url):
    monkeypatch.setenv("EMAIL_URL", url)
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL must be like") as refusal:
        env.mail_server()
    assert "hunter" not in str(refusal.value)


def test_host_names_may_be_spaced(monkeypatch):
    monkeypatch.setenv("NAMES", " a.example, b.example ,,[::1] ")
    assert env.read("NAMES", env.hosts) == ["a.example", "b.example", "[::1]"]


@pytest.mark.parametrize(
    ("cast", "value"),
    [
        (env.hosts, "https://a.example"),
        (env.hosts, "a.example:8000"),
        (env.flag, "ture"),
        (env.number, "one"),
        (env.number, "-1"),
    ],
)
def test_a_bad_value_is_named(monkeypatch, cast, value):
    monkeypatch.setenv("SETTING", value)
    with pytest.raises(ImproperlyConfigured, match=f"SETTING .*{re.escape(value)}"):
        env.read("SETTING", cast)


def test_a_key_may_start_with_a_dollar(monkeypatch, tmp_path):
    monkeypatch.setenv("FOOTHOLD_SECRET_KEY", "$ecret")
    assert env.secret_key(tmp_path) == "$ecret"


def test_a_variable_that_stands_for_a_missing_one_is_named(monkeypatch):
    monkeypatch.setenv("SETTING", "$NO_SUCH")
    with pytest.raises(ImproperlyConfigured, match=r"SETTING starts with .* NO_SUCH"):
        env.read("SETTING", str)


def test_a_variable_may_stand_for_another(monkeypatch, tmp_path):
    for name, value in {"FOOTHOLD_SECRET_KEY": "$OTHER", "ONE": "$OTHER", "OTHER": "this"}.items():
        monkeypatch.setenv(name, value)
    assert (env.secret_key(tmp_path), env.read("ONE", str)) == ("this", "this")


@pytest.mark.parametrize("command", ["serve", "migrate"])
def test_a_command_tells_of_a_bad_setting_in_one_line(tmp_path, command):
    run = manage(tmp_path, command, DATABASE_URL="postgres://ada:hunter/2@127.0.0.1/puzzles")
    assert "DATABASE_URL must be like" in one_line(run)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["recount", "migrate"])
def test_a_database_that_does_not_answer_gets_one_line(tmp_path, command):
    pytest.importorskip("psycopg")
    run = manage(tmp_path, command, DATABASE_URL=f"postgres://ada:hunter@/puzzles?host={tmp_path}")
    assert "see that its server is running" in one_line(run)
    assert "hunter" not in run.stderr


@pytest.mark.slow
@pytest.mark.parametrize("command", ["recount", "migrate"])
def test_a_damaged_database_gets_one_line(tmp_path, command):
    (tmp_path / "foothold.sqlite3").write_text("some notes " * 100)
    assert "restore --replace" in one_line(manage(tmp_path, command))


@pytest.mark.slow
@pytest.mark.parametrize("command", ["recount", "migrate"])
@pytest.mark.parametrize(("inner", "key"), [("", ""), ("", "given"), ("new", "")])
def test_a_read_only_folder_gets_one_line(tmp_path, command, inner, key):
    # Root writes anywhere, unless it gives that right up.
    humble = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if humble and not shutil.which("setpriv"):
        pytest.skip("root needs setpriv for this")
    tmp_path.chmod(0o500)
    run = manage(tmp_path / inner, command, before=humble, FOOTHOLD_SECRET_KEY=key)
    assert re.search("this user may (read and )?write", one_line(run))
