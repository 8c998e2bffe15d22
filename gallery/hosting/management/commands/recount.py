from typing import Any

from gallery.community.rankings.times import recount_times
from gallery.hosting.batches import batches
from gallery.players.models import Player
from gallery.progress.totals import recount_crowd, recount_players
from puzzles.management import base
from puzzles.models import Series


class Command(base.Command):
    help = "Recompute the stored totals from the solves, and the best times from the attempts."

    def handle(self, **options: Any) -> None:
        for series in Series.objects.all():
            recount_crowd(series)
        for batch in batches(Player.objects.all(), "Recounting"):
            recount_players(batch)
            recount_times(batch)
        self.stderr.write(f"Players recounted: {Player.objects.count():,}.", style_func=str)
