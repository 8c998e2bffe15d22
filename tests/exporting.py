"""Running `export_puzzles`, and telling families apart without the project's code."""

import csv
import io
import json

from django.core.management import call_command


def exported(series, *options):
    out = io.StringIO()
    call_command(
        "export_puzzles", series.slug, *map(str, options), stdout=out, stderr=io.StringIO()
    )
    return out.getvalue()


def records(series, *options):
    return [json.loads(line) for line in exported(series, *options).splitlines()]


def table(series, *options):
    text = exported(series, "--format", "csv", *options)
    return list(csv.DictReader(io.StringIO(text, newline=""), strict=True))


def numbers(series, *options):
    return [record["number"] for record in records(series, *options)]


def orbit(record):
    """All eight turned and mirrored copies of a record's mines or picture."""
    rows, found = tuple(record.get("rows") or record["solution"]), set()
    for _ in range(4):
        rows = tuple(map("".join, zip(*rows[::-1], strict=True)))
        found |= {rows, rows[::-1]}
    return frozenset(found)
