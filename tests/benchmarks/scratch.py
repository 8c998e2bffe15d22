"""A whole site in a folder that is thrown away, and timing requests to it.

Import this before anything of Django's. It borrows the censuses of the usual data folder.
"""

import atexit
import os
import shutil
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import quantiles
from time import perf_counter, process_time
from typing import NamedTuple

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "gallery.settings"
os.environ["DATABASE_URL"] = ""

from django.conf import global_settings, settings
from django.core.management import call_command
from django.db import connections
from django.test import Client

FOLDER = Path(tempfile.mkdtemp(prefix="foothold-"))
atexit.register(shutil.rmtree, FOLDER)
settings.DATABASES["default"]["NAME"] = FOLDER / "unused.sqlite3"
settings.THROTTLES = dict.fromkeys(settings.THROTTLES, 10**9)
settings.STORAGES = global_settings.STORAGES
django.setup()

WARM_UP = 3


class P95(NamedTuple):
    """In milliseconds."""

    cpu: float
    wall: float


def new_database(name, like=None):
    """Make a database, empty or a copy of another, and use it."""
    database = connections.create_connection("default")
    database.settings_dict = database.settings_dict | {"NAME": FOLDER / f"{name}.sqlite3"}
    connections["default"] = database
    database.ensure_connection()
    if like:
        like.backup(database.connection)
    call_command("migrate", verbosity=0)


def browser():
    return Client(headers={"Host": "localhost", "Accept-Encoding": "gzip"})


class Stopwatch:
    """Times requests through all of Django, by name. The first few of each only warm it up."""

    def __init__(self):
        self._samples = defaultdict(list)

    def time(self, name, send, *args, **options):
        began, cpu = perf_counter(), process_time()
        response = send(*args, **options)
        self._samples[name].append((process_time() - cpu, perf_counter() - began))
        assert response.status_code == 200, (name, args, response.status_code)
        return response

    def p95(self, name):
        clocks = zip(*self._samples[name][WARM_UP:], strict=True)
        return P95(*(1000 * quantiles(clock, n=20, method="inclusive")[-1] for clock in clocks))
