"""What each `@prepared` query saves, as a share of the requests that run it.

python -m tests.benchmarks.prepared

docs/architecture.md says which queries may have the decorator.
"""

import json
from collections import defaultdict
from functools import wraps
from statistics import median
from time import process_time

import django_stubs_ext

django_stubs_ext.monkeypatch()

from puzzles import prepared as decorator  # noqa: E402

GAMES = 30
REPEATS = 40

calls = []
_prepared = decorator.prepared


def _noting(build):
    quick = _prepared(build)

    @wraps(build)
    def rows(*arguments):
        calls.append((build, quick, arguments))
        return quick(*arguments)

    return rows


def cpu_of(work, *arguments):
    began = process_time()
    work(*arguments)
    return process_time() - began


def saving(build, quick, arguments):
    plain = median(cpu_of(lambda: list(build(*arguments))) for _ in range(REPEATS))
    return plain - median(cpu_of(quick, *arguments) for _ in range(REPEATS))


def requests(client, series, number):
    from gallery.play.models import Attempt
    from tests.playing import HTMX, entry_of, send, winning_moves

    entry = entry_of(series, number)
    *most, last = winning_moves(entry.game, entry.puzzle)
    yield "home", lambda: client.get("/")
    yield "wall", lambda: client.get(series.get_absolute_url())
    yield "puzzle", lambda: client.get(entry.get_absolute_url())
    send(client, entry, most[:-1])
    url = f"/attempts/{Attempt.objects.get(subject=entry.address).pk}/moves/"

    def play(first, moves):
        return client.post(url, {"first": first, "moves": json.dumps(moves)}, headers=HTMX)

    yield "move", lambda: play(len(most[:-1]), most[-1:])
    yield "win", lambda: play(len(most), [last])
    yield "poll", lambda: client.get(f"/crowd/{series.slug}/", headers=HTMX)


def main():
    decorator.prepared = _noting
    from tests.benchmarks import scratch  # isort: skip
    from django.db import transaction

    from puzzles.publishing import census_series
    from solver.core.grid import Size
    from solver.games import GAMES as ALL

    scratch.new_database("prepared")
    series, client = census_series(ALL["minesweeper"], Size(5, 5)), scratch.browser()
    costs, queries = defaultdict(list), {}
    for number in range(1, GAMES + 1):
        for name, request in requests(client, series, number):
            calls.clear()
            costs[name].append(cpu_of(request))
            queries[name] = calls.copy()
    for name, made in queries.items():
        whole, saved = median(costs[name]), defaultdict(float)
        with transaction.atomic():
            for build, quick, arguments in made:
                saved[f"{build.__module__}.{build.__name__}"] += saving(build, quick, arguments)
        print(f"{name}: {1000 * whole:.1f} ms")
        for query, seconds in sorted(saved.items(), key=lambda item: -item[1]):
            print(f"  {seconds / whole:4.0%}  {1000 * seconds:.2f} ms  {query}")


if __name__ == "__main__":
    main()
