"""/me/ for the player with 200,000 solves, without the crowd: python -m tests.benchmarks.me

It is a quick part of the benchmark `scale`, and exits with 1 if the target is missed by CPU time.
"""

import sys
from unittest.mock import patch

from tests.benchmarks import scratch  # isort: skip

import numpy as np
from django.core.management import call_command

from gallery.hosting.management import batches
from gallery.play.models import Attempt
from gallery.progress.models import Solve
from tests.benchmarks import crowds, scale


def fill():
    rng = np.random.default_rng(1)
    scale.catalogue()
    crowds.add_players(1)
    crowds.add_solves(scale.SOLVES, scale.PLAYERS, rng, keenest_only=True)
    crowds.add_attempts(scale.SOLVES)
    crowds.add_curation(rng)
    crowds.add_ratings(rng)
    with patch.object(batches, "PAUSE_SECONDS", 0):
        call_command("recount")


def measure(client):
    oldest = Attempt.objects.order_by("moved_at").values_list("pk", flat=True)[100]
    urls = ("/me/", "/me/games/", f"/me/games/?before={oldest}", "/me/games/?outcome=lost")
    watch = scratch.Stopwatch()
    print(f"{Solve.objects.count():,} solves. p95 in ms: CPU (wall)")
    for url in urls:
        for _ in range(scratch.WARM_UP + scale.REQUESTS):
            watch.time(url, client.get, url)
        print(f"{url[:30]:32}{watch.p95(url).cpu:6.1f} ({watch.p95(url).wall:5.1f})", flush=True)
    return any(watch.p95(url).cpu > scale.TARGET_MS for url in urls)


if __name__ == "__main__":
    with scratch.stage("Filling"):
        fill()
    sys.exit(measure(scale.keenest()))
