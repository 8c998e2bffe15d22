"""What a move costs early and late in a game, and the bytes that a won game leaves.

python -m tests.benchmarks.moves

It uses only what the first release had, so that the two can be compared.
"""

import json
from statistics import median
from time import process_time

from tests.benchmarks import scratch  # isort: skip

from django.db import connection

from gallery.play.models import Attempt
from puzzles.publishing import census_series
from solver.core.grid import Size
from solver.games import GAMES
from tests.playing import HTMX, entry_of, send, stocked, winning_moves

SAMPLES = 200
LATE = 20_000
WINS = 200
THINKING_MILLISECONDS = 900


def cpu_of_each(client, entry, moves, first):
    url = f"/attempts/{Attempt.objects.get(subject=entry.address).pk}/moves/"
    for number, move in enumerate(moves, first):
        batch, began = {"first": number, "moves": json.dumps([move])}, process_time()
        assert client.post(url, batch, headers=HTMX).status_code == 200
        yield 1000 * (process_time() - began)


def time_moves():
    client, expert = scratch.browser(), entry_of(stocked("minesweeper/30x16-99", 1))
    send(client, expert, [])
    reveals = winning_moves(expert.game, expert.puzzle)[:SAMPLES]
    print(f"An Expert reveal: {median(cpu_of_each(client, expert, reveals, 0)):.2f} ms of CPU")
    nonogram = entry_of(stocked("nonogram/10x10", 1))
    marks = [(("cross", "clear")[step % 2], step // 2 % 10, 0) for step in range(SAMPLES)]
    send(client, nonogram, [])
    early = list(cpu_of_each(client, nonogram, marks, 0))
    for first in range(SAMPLES, LATE, SAMPLES):
        send(client, nonogram, marks, first)
    late = list(cpu_of_each(client, nonogram, marks, LATE))
    print(f"A nonogram mark: {median(early):.2f} ms at first, {median(late):.2f} after {LATE:,}")


def bytes_in(tables):
    """With their indexes."""
    names = "SELECT name FROM sqlite_master WHERE tbl_name LIKE %s"
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute(f"SELECT sum(pgsize - unused) FROM dbstat WHERE name IN ({names})", [tables])
        return cursor.fetchone()[0]


def weigh_wins(game):
    client, series = scratch.browser(), census_series(game, Size(5, 5))
    before = bytes_in("play_%")
    for number in range(1, WINS + 1):
        entry = entry_of(series, number)
        send(client, entry, winning_moves(game, entry.puzzle))
    # A script plays in no time, and a person's times take more room.
    for attempt in Attempt.objects.filter(series=series):
        steps = enumerate(attempt.log)
        attempt.log = [[*move[:3], step * THINKING_MILLISECONDS] for step, move in steps]
        attempt.save()
    print(f"A won 5x5 {game.name}: {(bytes_in('play_%') - before) / WINS:.0f} bytes")


if __name__ == "__main__":
    scratch.new_database("moves")
    time_moves()
    for each in GAMES.values():
        weigh_wins(each)
