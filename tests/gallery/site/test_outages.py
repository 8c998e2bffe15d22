import logging
import sqlite3
import sys

import pytest
from django.db import OperationalError, connection
from django.test import Client

from gallery.site.outages import BUSY, FULL, UNREACHABLE, OutageFilter, outage_in
from tests.playing import entry_of, send


def full_disk():
    """SQLite's own error, as Django wraps it."""
    database = sqlite3.connect(":memory:")
    try:
        database.executescript("PRAGMA max_page_count = 1; CREATE TABLE t (x)")
    except sqlite3.Error as error:
        raise OperationalError(*error.args) from error
    finally:
        database.close()


def failing_at(table):
    def execute(run, sql, *rest):
        if table in sql and not sql.startswith("SELECT"):
            full_disk()
        return run(sql, *rest)

    return connection.execute_wrapper(execute)


@pytest.mark.parametrize("table", ["play_attempt", "django_session"])
def test_a_full_disk_gets_a_503_that_says_so(mines, table):
    client = Client(raise_request_exception=False)
    with failing_at(table):
        response = send(client, entry_of(mines), [])
    assert (response.status_code, response.text, response["Retry-After"]) == (503, FULL, "10")


def test_the_page_of_an_outage_needs_no_database(client, ada):
    client.force_login(ada)
    client.raise_request_exception = False
    with connection.execute_wrapper(lambda *query: full_disk()):
        response = client.get("/me/")
    assert (response.status_code, "no room left" in response.text) == (503, True)


def test_outages_are_told_apart_from_faults_of_the_program():
    busy, mistake = sqlite3.OperationalError(), OperationalError("no such column")
    busy.sqlite_errorcode, mistake.__cause__ = sqlite3.SQLITE_BUSY, sqlite3.OperationalError()
    errors = (busy, OperationalError("connection refused"), mistake, KeyError())
    assert [*map(outage_in, errors)] == [BUSY, UNREACHABLE, None, None]


def test_an_outage_is_logged_once_in_one_line_and_a_fault_every_time():
    def record_of(fail):
        try:
            fail()
        except Exception:
            return logging.makeLogRecord({"exc_info": sys.exc_info(), "status_code": 503})

    records = [record_of(fail) for fail in [full_disk, lambda: 1 / 0] * 2]
    records.append(logging.makeLogRecord({"status_code": 503}))
    assert [*map(OutageFilter().filter, records)] == [True, True, False, True, False]
    [line] = logging.Formatter().format(records[0]).splitlines()
    assert "no room left" in line
