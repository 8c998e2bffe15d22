"""A puzzle's or a drill's rating: what its difficulty implies, corrected by play on like ones."""

from django.db.models import F
from django.db.models.functions import Greatest, Least

from gallery.learn.ratings.glicko import Glicko
from gallery.learn.ratings.models import Pool

BASE, POINTS_A_DIFFICULTY = 1100, 15
DEVIATION = 60
"""How far one puzzle is taken to lie from others of its difficulty."""
BAND = 5
MOST_CORRECTION = 400.0
FIRST_GAIN, LEAST_GAIN, PRIOR_RESULTS = 40, 2, 20
"""A surprise moves a pool less as it hears more, but always a little."""


def drills_of(kind: str) -> str:
    """The group of a game's drills. That of a series is its slug."""
    return f"{kind}/drills"


class Pools:
    """The ratings of one group, as they stand when this is made."""

    def __init__(self, group: str) -> None:
        self._group = group
        self._pools = {pool.band: pool for pool in Pool.objects.filter(group=group)}

    def rating_at(self, difficulty: int) -> Glicko:
        pool = self._pools.get(difficulty // BAND)
        implied = BASE + POINTS_A_DIFFICULTY * difficulty
        return Glicko(implied + (pool.correction if pool else 0), DEVIATION)

    def learn(self, difficulty: int, surprise: float) -> None:
        """Take in a result: the player's score, less the chance that they were given."""
        band = difficulty // BAND
        pool = self._pools.get(band) or Pool.objects.get_or_create(group=self._group, band=band)[0]
        gain = max(LEAST_GAIN, FIRST_GAIN * PRIOR_RESULTS / (PRIOR_RESULTS + pool.results))
        corrected = F("correction") - gain * surprise
        Pool.objects.filter(pk=pool.pk).update(
            correction=Greatest(Least(corrected, MOST_CORRECTION), -MOST_CORRECTION),
            results=F("results") + 1,
        )
