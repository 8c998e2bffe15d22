from typing import Any

from puzzles.index.files import CensusFiles
from puzzles.management import base
from puzzles.publishing import census_series
from puzzles.stocking import stocked
from solver.games import GAMES
from solver.grid import Size


class Command(base.Command):
    help = "Build what is missing of the default catalogue."

    def handle(self, **options: Any) -> None:
        for game in GAMES.values():
            CensusFiles(game, Size(5, 5)).ensure(thorough=True)
            census_series(game, Size(5, 5))
        stocked.send(sender=None)
