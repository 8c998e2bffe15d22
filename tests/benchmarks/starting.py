"""A site's first start from a fresh clone, installing included, and then a later start. Linux only.

It clones what is committed, and takes some minutes for each checkout.
"""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.benchmarks.commands import NO_RELEASE
from tests.benchmarks.costs import ROOT
from tests.benchmarks.table import Row, reached, unmatched

HOST = "127.0.0.1"
FIRST_PAGES = ("/minesweeper/5x5/1/", "/nonogram/5x5/1/")
PATIENCE = 1800
SECONDS_TO_SETTLE = 15
OURS = ("FOOTHOLD_", "DJANGO_", "DATABASE_URL", "PYTHONPATH", "NUMBA_")


class Start(NamedTuple):
    first_page: float
    everything: float
    later: float
    megabytes: float


def rows(options):
    theirs = options.beside and _fresh_start(options.beside)
    ours = _fresh_start(ROOT)
    works = [
        ("From a fresh clone to the first puzzle's page", "{:.0f} s"),
        ("From a fresh clone to the whole catalogue", "{:.0f} s"),
        ("A later start, until `/healthz` answers", "{:.1f} s"),
        ("The memory of a site with two workers, after that start", "{:.0f} MB"),
    ]
    for place, (work, unit) in enumerate(works):
        figure = unit.format(ours[place])
        if not theirs:
            yield unmatched(work, figure, NO_RELEASE)
            continue
        ratio = theirs[place] / ours[place]
        targets = ("1x", "2x", reached(ratio >= 1, ratio >= 2)) if place == 0 else ()
        yield Row(work, figure, f"2.0.0: {unit.format(theirs[place])}", f"{ratio:.2f}x", *targets)


def _fresh_start(checkout):
    with TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "--quiet", checkout, folder], check=True)
        return starts_of(Path(folder))


def starts_of(clone):
    with closing(_Site(clone)) as site:
        first_page, everything = site.seconds_until(*FIRST_PAGES), site.seconds_until("/healthz")
    with closing(_Site(clone)) as site:
        later = site.seconds_until("/healthz")
        time.sleep(SECONDS_TO_SETTLE)
        return Start(first_page, everything, later, site.megabytes())


class _Site:
    def __init__(self, clone):
        self.port, self.began = _free_port(), time.monotonic()
        environment = {k: v for k, v in os.environ.items() if not k.startswith(OURS)}
        # Making the dataset's files would go on for minutes, behind the later start.
        environment["FOOTHOLD_KEEP_DOWNLOADS"] = "false"
        command = [str(clone / "scripts/run"), "--port", str(self.port), "--workers", "2"]
        self.log = clone / "serve.log"
        with self.log.open("wb") as log:
            self.server = subprocess.Popen(command, env=environment, stderr=log, process_group=0)

    def seconds_until(self, *paths):
        """From its start until any of some pages answers 200."""
        while not any(map(self._answers, paths)):
            if self.server.poll() is not None or time.monotonic() > self.began + PATIENCE:
                sys.exit(f"The site did not start:\n{self.log.read_text()[-3000:]}")
            time.sleep(0.1)
        return time.monotonic() - self.began

    def _answers(self, path):
        with suppress(OSError, HTTPException), closing(HTTPConnection(HOST, self.port)) as visit:
            visit.request("GET", path)
            return visit.getresponse().status == 200
        return False

    def megabytes(self):
        """The sum of its processes' proportional set sizes."""
        kibibytes = 0
        for path in Path("/proc").glob("[0-9]*/smaps_rollup"):
            with suppress(OSError):
                if os.getpgid(int(path.parent.name)) == self.server.pid:
                    kibibytes += int(re.search(r"^Pss: +(\d+)", path.read_text(), re.M)[1])
        return kibibytes * 1024 / 1e6

    def close(self):
        self.server.terminate()
        self.server.wait()


def _free_port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]
