"""Compile the kernels and build the large censuses, which the tests then find ready."""

import os

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()

    from puzzles.index.files import CensusFiles
    from puzzles.stocking import CENSUS_SIZE, warm_up_shapes
    from puzzles.warmup import load_kernels
    from solver.games import GAMES
    from solver.runtime.runners import cores

    load_kernels(warm_up_shapes(), cores())
    for game in GAMES.values():
        if game.has_census:
            CensusFiles(game, CENSUS_SIZE).ensure()
