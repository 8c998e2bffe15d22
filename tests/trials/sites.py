"""Scratch installations, and the frame in which every trial runs."""

import argparse
import asyncio
import os
import random
import secrets
import shutil
import signal
import socket
import sys
import tempfile
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.db import connection, connections
from django.db.utils import ConnectionHandler
from django.test import override_settings

from tests.trials.processes import PATIENCE, Broken, Process, require
from tests.trials.visitors import GONE, HOST, Visitor

CHECKOUT = Path(__file__).parents[2]
MANAGE = (sys.executable, CHECKOUT / "manage.py")
POSTGRES = os.environ.get("DATABASE_URL", "")
# Below the range from which the system gives ports to outgoing connections.
PORTS = range(20_000, 30_000)


class Site:
    """A data folder and a database, with a port of their own."""

    def __init__(self, bench, folder, database=""):
        self.bench, self.folder, self.database = bench, folder, database
        self.program, self.port = MANAGE, free_port()
        ours = ("FOOTHOLD_", "DJANGO_", "DATABASE_URL", "PYTHONPATH")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        self.environment |= {
            "FOOTHOLD_DATA": str(folder),
            "DATABASE_URL": database,
            "PYTHONUNBUFFERED": "1",
            "PYTHONFAULTHANDLER": "1",
        }

    def run(self, *arguments):
        return self.bench.run(*self.program, *arguments, env=self.environment)

    def start(self, *arguments):
        self.server = self.run("serve", "--port", self.port, *arguments)
        return self.server

    async def health(self):
        return await health_of(self.server, self.port)

    async def ready(self):
        async with asyncio.timeout(PATIENCE):
            while "arriving" in (health := await self.health()).text:
                await asyncio.sleep(0.5)
        require(health.status == 200, f"/healthz says {health.text}")

    async def serve(self, *arguments):
        self.start(*arguments)
        await self.ready()

    def is_listening(self):
        return is_listening(self.port)

    @property
    def sqlite(self):
        return self.folder / "foothold.sqlite3"

    @contextmanager
    def reading(self):
        """Point this process's models at the site."""
        database = environ.Env.db_url_config(self.database or f"sqlite:///{self.sqlite}")
        usual = connections["default"]
        connections["default"] = ConnectionHandler({"default": database})["default"]
        try:
            with (
                closing(connections["default"]),
                override_settings(INDEX_DIR=self.folder / "index"),
            ):
                yield
        finally:
            connections["default"] = usual


class Bench(ExitStack):
    """Makes folders, databases and processes, and clears them all away."""

    def __init__(self, stocked):
        super().__init__()
        self._stocked = stocked
        self.elsewhere = self.folder()

    def folder(self):
        return Path(self.enter_context(tempfile.TemporaryDirectory(prefix="foothold-trial-")))

    def database(self):
        """The URL of an empty database, or nothing for SQLite."""
        if not POSTGRES:
            return ""
        name = f"foothold_trial_{secrets.token_hex(4)}"
        _execute(f"CREATE DATABASE {name}")
        self.callback(_execute, f"DROP DATABASE {name} WITH (FORCE)")
        return urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()

    def run(self, *command, **options):
        process = Process([*map(str, command)], cwd=self.elsewhere, **options)
        return self.enter_context(closing(process))

    @cached_property
    def source(self):
        """The site whose catalogue the others copy, where building one is not on trial."""
        site = Site(self, self._stocked.resolve() if self._stocked else self.folder())
        site.run("migrate").finish()
        site.run("stock").finish()
        return site

    def empty_site(self):
        return Site(self, self.folder(), self.database())

    def stocked_site(self):
        site = self.empty_site()
        self.copy_censuses(site)
        site.run("restore", self.source.sqlite).finish()
        return site

    def site_of(self, checkout, stocked):
        """A site run by another commit, which stocks its own catalogue unless it is given one."""
        site = self.empty_site()
        site.program = sys.executable, checkout.resolve() / "manage.py"
        site.environment["PYTHONPATH"] = str(checkout.resolve())
        if stocked:
            shutil.copytree(stocked / "index", site.folder / "index")
            site.run("restore", shutil.copy(stocked / "foothold.sqlite3", self.folder())).finish()
        return site

    def copy_censuses(self, site):
        shutil.copytree(self.source.folder / "index", site.folder / "index")
        shutil.copytree(self.source.folder / "patterns", site.folder / "patterns")


def _execute(statement):
    with closing(connection), connection.cursor() as cursor:
        cursor.execute(statement)


async def health_of(server, port, host="localhost"):
    """Waits for an answer. While it starts, a server tries its port and lets it go again."""
    while True:
        await server.until(lambda: is_listening(port))
        with suppress(*GONE), closing(Visitor(port)) as visitor:
            visitor.headers["Host"] = host
            return await visitor.get("/healthz", expect=None)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def free_port():
    # Not the seeded stream: trials that ran side by side would pick one port, and share it.
    for port in random.SystemRandom().sample(PORTS, 100):
        with suppress(OSError), socket.create_server((HOST, port)):
            return port
    raise Broken("no port is free")


def require_postgres():
    require(POSTGRES, "this needs DATABASE_URL, for a PostgreSQL user who may create databases")


def parser_for(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--stocked",
        type=Path,
        metavar="FOLDER",
        help="a data folder to copy the catalogue from, stocked first if need be",
    )
    return parser


def conduct(trial, parser):
    """Run `await trial(bench, options)` as a script."""
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    # So that a trial which is timed out still clears its servers away.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Its servers would inherit `nohup`, but they do not inherit a handler.
    signal.signal(signal.SIGHUP, signal.default_int_handler)
    try:
        with Bench(options.stocked) as bench:
            asyncio.run(trial(bench, options))
    except Broken as broken:
        sys.exit(f"FAILED: {broken}")
