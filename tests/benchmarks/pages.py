"""Walls at any depth, a million rows and an Expert move: python -m tests.benchmarks.pages

It exits with 1 if a target is missed by CPU time.
"""

import json
import sys
from random import Random
from urllib.parse import urlencode

from tests.benchmarks import scratch  # isort: skip

from django.http import QueryDict
from django.urls import reverse

from gallery.catalogue.walls.paging import page_length
from gallery.play.models import Attempt
from puzzles.catalogue import Shelf
from puzzles.forms import FilterForm
from tests.benchmarks import visits
from tests.playing import HTMX, entry_of, send, winning_moves

REQUESTS = 60
PAGE_MS, MOVE_MS = 50, 10
EXPERT_GAMES = 3


def last_page_url(series, rng):
    query = urlencode(visits.any_filters(series, rng), doseq=True)
    form = FilterForm(series, QueryDict(query))
    assert form.is_valid()
    pages = -(-len(Shelf(series).select(form.filters)) // page_length(series))
    return f"/{series.slug}/?{query}&page={pages}"


def any_page_url(series, rng):
    return f"/{series.slug}/?page={rng.randint(1, series.count // page_length(series))}"


VISITS = {
    "any page": (any_page_url, {}),
    "any filters, with counts": (visits.wall_url, {}),
    "last page of any filters": (last_page_url, {}),
    "next unsolved": (visits.next_url, HTMX),
}


def play(watch, name, client, entry):
    """A whole game, one move a request."""
    first, *rest = winning_moves(entry.game, entry.puzzle)
    send(client, entry, [first])
    attempt = Attempt.objects.get(subject=entry.address)
    url, view = reverse("moves", args=[attempt.pk]), attempt.view
    for count, move in enumerate(rest, 1):
        batch = {"first": count, "moves": json.dumps([move])}
        watch.time(name, client.post, url, batch, headers=HTMX)
        view = entry.game.rules.apply(entry.puzzle, view, move)
        if entry.game.rules.outcome(entry.puzzle, view) == "won":
            return


def report(watch, name, target):
    cpu, wall = watch.p95(name)
    missed = cpu > target
    line = f"{name:50}{cpu:6.1f}{wall:7.1f}{target:7}"
    print(line + "  MISSED" * missed, flush=True)
    return missed


def main():
    with scratch.stage("Stocking"):
        scratch.new_database("pages")
        expert = visits.rows("minesweeper/30x16-99", 2000)
        others = visits.rows("nonogram/20x20", 2000), visits.rows("minesweeper/9x9-10", 1_000_000)
        shelves = [*visits.censuses(), expert, *others]
    watch, client, rng, misses = scratch.Stopwatch(), scratch.browser(), Random(1), []
    print(f"{'p95 in ms':50}{'CPU':>6}{'wall':>7}{'target':>7}")
    for number in range(1, EXPERT_GAMES + 1):
        play(watch, "A move on an Expert board", client, entry_of(expert, number))
    misses.append(report(watch, "A move on an Expert board", MOVE_MS))
    for series in shelves:
        for visit, (draw, headers) in VISITS.items():
            name = f"{series.slug}, {visit}"
            for _ in range(scratch.WARM_UP + REQUESTS):
                watch.time(name, client.get, draw(series, rng), headers=headers, follow=True)
            misses.append(report(watch, name, PAGE_MS))
    return any(misses)


if __name__ == "__main__":
    sys.exit(main())
