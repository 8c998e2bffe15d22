from typing import Any

from tqdm import tqdm

from gallery.players.models import Player
from gallery.progress.totals import recount_crowd, recount_players
from gallery.rankings.times import recount_times
from puzzles.management import base
from puzzles.models import Series

BATCH = 200
"""Players in one transaction, which is short enough for the site to stay open."""


class Command(base.Command):
    help = "Recompute every stored total from the solves, and every best time from the attempts."

    def handle(self, **options: Any) -> None:
        for series in Series.objects.all():
            recount_crowd(series)
        players = list(Player.objects.order_by("pk").values_list("pk", flat=True))
        for first in tqdm(range(0, len(players), BATCH), "Recounting", disable=None, leave=False):
            recount_players(players[first : first + BATCH])
            recount_times(players[first : first + BATCH])
        self.stderr.write(f"Players recounted: {len(players):,}.", style_func=str)
