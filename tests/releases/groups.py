"""Prints the digest of every census's difficulties and patterns.

After a change to a weight or a pattern, which also needs a migration that regrades the rows:
`python -m tests.releases.groups > solver/census/groups.json`.
"""

import json

from solver.census.taking import pinned_digests, take_census
from solver.core.grid import Size
from solver.games import GAMES
from solver.runtime.runners import cores


def digest_of(series):
    kind, size = series.split("/")
    return take_census(GAMES[kind], Size.parse(size), cores(), checked=False).group_digest


if __name__ == "__main__":
    print(json.dumps({series: digest_of(series) for series in pinned_digests("orders")}, indent=2))
