"""The keeper and the static file server, as `serve` really runs them."""

import gzip
import os
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

import pytest
from django.conf import settings

# `serve`, with one small census in place of the default catalogue.
SERVE = """
import sys, django
django.setup()
from django.core.management import call_command
from gallery.hosting import first_start
from puzzles.management.commands import stock
from puzzles.publishing import census_series
from solver.games import GAMES
from solver.core.grid import Size
def stock_one(self, **options):
    census_series(GAMES["minesweeper"], Size(4, 4))
stock.Command.handle, first_start.awaited = stock_one, list
call_command("serve", "--port", sys.argv[1], "--workers", "1")
"""


def eventually(attempt):
    deadline = time.monotonic() + 240
    while time.monotonic() < deadline:
        with suppress(URLError, ConnectionError):
            if result := attempt():
                return result
        time.sleep(0.2)
    pytest.fail("it never happened")


def fetch(url):
    with urlopen(url) as response:
        return response.url, response.headers, gzip.decompress(response.read())


@pytest.fixture
def server(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    own = {"FOOTHOLD_DATA": str(tmp_path), "DATABASE_URL": "", "FOOTHOLD_KEEP_DOWNLOADS": "true"}
    with subprocess.Popen(
        [sys.executable, "-c", SERVE, str(port)],
        cwd=settings.CHECKOUT,
        env=os.environ | own | {"DJANGO_SETTINGS_MODULE": "gallery.settings"},
        stdout=subprocess.PIPE,
    ) as process:
        yield process, f"http://127.0.0.1:{port}"
        process.kill()


@pytest.mark.slow
def test_a_server_makes_sends_and_renews_a_file_and_its_keeper_dies_with_it(server, tmp_path):
    process, origin = server
    address = f"{origin}/dataset/minesweeper/4x4.jsonl.gz"
    old_url, headers, text = eventually(lambda: fetch(address))
    assert len(text.splitlines()) == 3324
    assert "Content-Security-Policy" not in headers, "Django sent the file"

    with closing(sqlite3.connect(tmp_path / "foothold.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO puzzles_curation"
            " (series_id, number, hidden, featured, note, title, author, copyright, licence,"
            " secret_title, theme) VALUES (1, 1, true, false, '', '', '', '', '', '', '')"
        )
    _, _, renewed = eventually(lambda: fetch(address))
    assert renewed.splitlines() == text.splitlines()[1:]
    with pytest.raises(HTTPError, match="404"):
        fetch(old_url)

    # The keeper shares the server's standard output, which ends only when both have gone.
    process.kill()
    process.communicate(timeout=60)
