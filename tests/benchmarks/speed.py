"""What users run, timed beside its peers: python -m tests.benchmarks.speed [PART...]

It prints the table of docs/measurements.md, and fails if a row falls short of what it must reach.
We take turns with each peer, so that both meet the same load.
"""

import os
import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path

from tests.benchmarks import commands, generating, starting, verdicts
from tests.benchmarks.table import HEADING, SHORT

PARTS = {
    "generate": generating.rows,
    "nonograms": verdicts.black_and_white,
    "colour": verdicts.colour,
    "certify": commands.certify,
    "export": commands.export,
    "score": commands.score,
    "start": starting.rows,
}
"""Each takes the command's options, and yields rows."""


def main():
    parser = ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("parts", metavar="PART", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    add("--pbnsolve", metavar="PATH", default="pbnsolve", help="one that was built with libxml2")
    add("--puzzles", metavar="FILE", nargs="+", default=[], help="files of real colour puzzles")
    add("--beside", metavar="CHECKOUT", type=Path, help="a git clone at release 2.0.0")
    options = parser.parse_args()
    options.beside = options.beside and options.beside.resolve()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"{min(unknown)!r} is not a part: choose from {', '.join(PARTS)}")
    # With it, every command would compile the project's Python again, as a user's does not.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    options.pbnsolve = shutil.which(options.pbnsolve)
    print(HEADING)
    fell_short = False
    for part in options.parts or PARTS:
        for row in PARTS[part](options):
            print(row, flush=True)
            fell_short |= row.reached == SHORT
    return fell_short


if __name__ == "__main__":
    sys.exit(main())
