"""The commands on /dataset/, and its downloads, through a real `serve` with a small catalogue."""

import asyncio
import html
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.commands import ROOT
from tests.trials.processes import Process
from tests.trials.sites import free_port, health_of

pytestmark = pytest.mark.slow

SERVE = """
import sys, django
django.setup()
from django.core.management import call_command
from puzzles import stocking
from puzzles.publishing import census_series
from solver.games import GAMES
from solver.core.grid import Size

call_command("migrate", verbosity=0)
census_series(GAMES["minesweeper"], Size(4, 4))
call_command("make_downloads")
stocking.awaited = list
call_command("serve", "--workers=1", f"--port={sys.argv[1]}")
"""


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    for name, start in {"python": "", "foothold": f"'{ROOT / 'manage.py'}'"}.items():
        (folder / name).write_text(f"#!/bin/sh\nexec '{sys.executable}' {start} \"$@\"\n")
        (folder / name).chmod(0o755)
    return os.environ | {
        "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}",
        "DJANGO_SETTINGS_MODULE": "gallery.settings",
        "DATABASE_URL": "",
        "FOOTHOLD_DATA": str(folder / "data"),
        "HF_HOME": str(folder / "cache"),
        "HF_HUB_OFFLINE": "1",
        "no_proxy": "127.0.0.1",
    }


@pytest.fixture(scope="module")
def site(environment):
    port = free_port()
    command = [sys.executable, "-c", SERVE, str(port)]
    with closing(Process(command, cwd=ROOT, env=environment)) as server:
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, health_of(server, port)).result()
        yield f"http://127.0.0.1:{port}"
        server.stop()


@pytest.fixture
def run(environment, tmp_path):
    def run(code, language="sh"):
        command = [language, "-ec" if language == "sh" else "-c", code]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, f"{code}\n{done.stderr}"
        return done.stdout

    return run


def test_the_page_leads_from_nothing_to_a_table_and_a_score(site, run):
    blocks = re.findall(r'class="language-(\w+)">([^<]*)<', run(f"curl -f {site}/dataset/"))
    checked, table, baseline, _, model, _, step = (
        run(html.unescape(code), language) for language, code in blocks
    )
    assert checked == "4x4.jsonl.gz: OK\n"
    assert re.match(r"\s+number\s+grade\s+difficulty\s+view\n", table)
    totals = (re.search(r"^all +(\d+) +([\d.]+)%", text, re.M) for text in (baseline, model))
    (asked, good), (answered, poor) = (map(float, total.groups()) for total in totals)
    assert asked == answered > len(table.splitlines()) > 50
    assert good > poor > 0
    assert re.match(r"([H0-8]{4}\n){4}\w+ .*\.\n", step)


def test_the_links_of_the_page_check_each_other(site, run):
    links = re.findall(r'href="(/dataset/files/[^"]+)"', run(f"curl -f {site}/dataset/"))
    downloads = " ".join(f"-O {site}{link}" for link in links)
    assert run(f"curl -f {downloads}; sha256sum -c *.sha256").count(": OK\n") == 2


def test_a_download_has_a_length_and_resumes(site, run, tmp_path):
    url, file = f"{site}/dataset/minesweeper/4x4.csv.gz", tmp_path / "4x4.csv.gz"
    head = run(f"curl -fLI {url}")
    run(f"curl -fL --range 0-999 -O {url} -O {url}.sha256")
    assert file.stat().st_size == 1000
    assert run(f"curl -fL -C - -O {url} -w '%{{http_code}}' || true") == "409"
    [edition] = re.findall(r"location: (.*)", head, re.I)
    rest = run(f"curl -f -C - -o {file} {site}{edition} -w '%{{size_download}}'")
    run("sha256sum -c 4x4.csv.gz.sha256")
    assert f"content-length: {1000 + int(rest)}\n" in head

    [tag] = re.findall(r"etag: (.*)", head)
    resume = f"curl -fL --range 1000- -o /dev/null -w '%{{http_code}}' {url} -H"
    assert run(f"{resume} 'If-Range: {tag}'; {resume} 'If-Range: \"old\"'") == "206200"
