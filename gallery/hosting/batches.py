import time
from collections.abc import Iterator

from django.db.models import QuerySet
from tqdm import tqdm

from gallery.players.models import Player

LENGTH = 200
PAUSE_SECONDS = 0.15
"""Longer than SQLite's waiting writers sleep between tries, so that each gets its turn."""


def batches(players: QuerySet[Player], label: str) -> Iterator[list[int]]:
    """The ids of some players, few enough at a time for the site to stay open."""
    ids = list(players.order_by("pk").values_list("pk", flat=True))
    for first in tqdm(range(0, len(ids), LENGTH), label, disable=None, leave=False):
        if first:
            time.sleep(PAUSE_SECONDS)
        yield ids[first : first + LENGTH]
