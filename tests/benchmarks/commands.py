"""Whole commands: how soon one starts, a small export, and a baseline's games."""

import json
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from solver.runtime.runners import cores
from tests.benchmarks.costs import ROOT, cost_of
from tests.benchmarks.table import Row, reached, unmatched

TINY = {"kind": "minesweeper", "width": 4, "height": 3, "rows": ["..*.", "....", "...*"]}
TURNS = 9
EXPORT = "export_puzzles nonogram/5x5 --split test --distinct --limit 200"
NO_RELEASE = "give --beside CHECKOUT"
LEAST_GAIN = 1.25
"""How much quicker all cores must be than one, to show that they are used."""
HELP_WITHOUT_NUMBA = (
    "import runpy, sys; sys.modules['numba'] = None; sys.argv[1:] = 'certify', '--help'; "
    "runpy.run_path('manage.py', run_name='__main__')"
)


def run(checkout, folder, command, *arguments):
    """Run a command of some checkout, with a data folder of that checkout's own."""
    data = Path(folder, "ours" if checkout == ROOT else "theirs")
    environment = {"PYTHONPATH": str(checkout), "FOOTHOLD_DATA": str(data)}
    return cost_of(checkout / "manage.py", *command.split(), *arguments, **environment)


def certify(options):
    with TemporaryDirectory() as folder:
        (file := Path(folder, "tiny.jsonl")).write_text(json.dumps(TINY | {"start": [0, 0]}))
        turns = [
            (
                run(ROOT, folder, "certify", file).cpu,
                run(ROOT, folder, "certify --help").cpu,
                # The threads of numpy's algebra would add to its time, though none is waited for.
                cost_of("-c", "import numba", OPENBLAS_NUM_THREADS="1").cpu,
            )
            for _ in range(TURNS)
        ]
    ours, helping, numba = map(median, zip(*turns, strict=True))
    times = ours / numba
    yield Row(
        "`certify` of one tiny puzzle",
        f"{ours:.2f} s",
        f"`import numba`: {numba:.2f} s",
        f"{times:.2f} times as long",
        "3.5",
        "2",
        reached(times <= 3.5, times <= 2),
    )
    # This ends the benchmark if the help imports numba, without which no kernel can load.
    cost_of("-c", HELP_WITHOUT_NUMBA)
    targets = "No kernel", "0.3 s", reached(True, helping <= 0.3)
    yield Row("`certify --help`", f"{helping:.2f} s", "", "", *targets)


def export(options):
    """The first 200 need only the start of the census. A sample is drawn from all of it."""
    with TemporaryDirectory() as folder:
        for checkout in filter(None, (ROOT, options.beside)):
            run(checkout, folder, "census nonogram 5x5 --add")
            # So that no kernel is compiled while the clock runs.
            run(checkout, folder, "export_puzzles nonogram/5x5 --limit 1")
        for command in (EXPORT, f"{EXPORT} --balanced"):
            ours, records = _exported(ROOT, folder, command)
            work = f"`{EXPORT}`" if command == EXPORT else "The same with `--balanced`"
            if not options.beside:
                yield unmatched(work, f"{ours:.1f} s", NO_RELEASE)
                continue
            theirs, released = _exported(options.beside, folder, command)
            if records != released:
                sys.exit(f"`{command}` gives other records than {options.beside} does")
            ratio = theirs / ours
            must, is_met = ("5 s", ours <= 5) if command == EXPORT else ("5x", ratio >= 5)
            figures = f"{ours:.1f} s", f"2.0.0: {theirs:.1f} s", f"{ratio:.1f}x"
            yield Row(work, *figures, must, "2 s", reached(is_met, ours <= 2))


def _exported(checkout, folder, command):
    file = Path(folder, "export.jsonl")
    return run(checkout, folder, command, "--output", file).cpu, file.read_bytes()


def score(options):
    with TemporaryDirectory() as folder:
        file, command = Path(folder, "expert.jsonl"), "score --baseline pairs"
        recipe = "generate minesweeper 30x16 --mines 99 --seed 1 --output"
        for count in (20, 200):
            run(ROOT, folder, recipe, file, "--count", count)
            ours = run(ROOT, folder, command, file).wall
        alone = run(ROOT, folder, command, file, "--jobs", 1).wall
    yield Row(
        f"`{command}`, 200 Expert boards, by the clock",
        f"{ours:.1f} s on {cores()} cores",
        f"One core: {alone:.1f} s",
        f"{alone / ours:.2f}x",
        "All cores",
        "2 s",
        reached(cores() == 1 or alone / ours >= LEAST_GAIN, ours <= 2),
    )
