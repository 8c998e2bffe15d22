"""Having every kernel compiled before the first request, so that no request waits for one."""

from collections.abc import Mapping
from concurrent.futures import wait

import numpy as np

from puzzles.index.filters import Filters
from puzzles.index.populations import Index
from puzzles.index.selection import Selection
from puzzles.progress_bar import waiting
from solver.games import GAMES
from solver.kernels import NotCached, cached_only
from solver.recipe import Shape
from solver.runners import processes
from solver.warmup import warm_up_game


def load_kernels(shapes: Mapping[str, Shape], jobs: int) -> None:
    """Load each game's kernels by running it at its shape, first compiling any that need it."""
    cold = {slug: shape for slug, shape in shapes.items() if not _loads(slug, shape)}
    if cold:
        _compile(cold, jobs)
    for slug, shape in cold.items():
        warm_up_game(slug, shape)
    _warm_up_index()


def _loads(slug: str, shape: Shape) -> bool:
    try:
        with cached_only():
            warm_up_game(slug, shape)
    except NotCached:
        return False
    return True


def _compile(shapes: Mapping[str, Shape], jobs: int) -> None:
    """Compile the kernels, in a process a game, since numba compiles one at a time in each."""
    names = " and ".join(GAMES[slug].name for slug in shapes)
    with processes(jobs) as pool, waiting(f"Compiling the {names} kernels, once only") as tick:
        futures = [pool.submit(warm_up_game, slug, shape) for slug, shape in shapes.items()]
        while wait(futures, timeout=1).not_done:
            tick()
        for future in futures:
            future.result()


def _warm_up_index() -> None:
    index = Index.of(np.empty(0, np.int64)).plus(np.ones((1, 3), np.int64))
    Selection(index, Filters()).any()
    Filters().tag_counts(index, "patterns", 1)
    Filters().spread(index, "grade")
