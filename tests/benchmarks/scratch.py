"""A whole site in a folder that is thrown away, and timing requests to it.

Import this before anything of Django's. It borrows the censuses of the usual data folder.
"""

import atexit
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles
from time import perf_counter, process_time
from typing import NamedTuple

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "gallery.settings"
os.environ["DATABASE_URL"] = ""

from django.conf import global_settings, settings
from django.core.management import call_command
from django.db import connection, connections, transaction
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


@contextmanager
def stage(label):
    began, cpu = perf_counter(), process_time()
    yield
    took = f"{process_time() - cpu:.0f} s of CPU, {perf_counter() - began:.0f} s in all"
    print(f"{label}: {took}", file=sys.stderr)


@contextmanager
def filling(model):
    """A cursor for many inserts. Building the indexes afterwards is several times quicker."""
    raw = connection.connection
    usual = raw.execute("PRAGMA cache_size").fetchone()[0]
    raw.executescript("PRAGMA journal_mode=OFF; PRAGMA cache_size=-1000000")
    query = (
        "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name = ? AND sql != ''"
    )
    indexes = raw.execute(query, [model._meta.db_table]).fetchall()
    with connection.constraint_checks_disabled(), transaction.atomic():
        for name, _ in indexes:
            raw.execute(f'DROP INDEX "{name}"')
        yield raw
        for _, sql in indexes:
            raw.execute(sql)
    raw.executescript(f"PRAGMA journal_mode=WAL; PRAGMA cache_size={usual}")


def insert(model, rows, **given):
    """Fill a table from rows of parameters.

    `given` is SQL for some columns, in the order of the parameters. Others get their defaults.
    """
    for field in model._meta.concrete_fields:
        if field.column not in given and not field.primary_key:
            default = field.get_db_prep_save(field.get_default(), connection)
            given[field.column] = connection.schema_editor().quote_value(default)
    columns = ", ".join(f'"{column}"' for column in given)
    sql = f"INSERT INTO {model._meta.db_table} ({columns}) SELECT {', '.join(given.values())}"
    with filling(model) as cursor:
        cursor.executemany(sql, rows)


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
