"""Having every kernel compiled before the first request, so that no request waits for one."""

from collections.abc import Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait

import numpy as np
from django.dispatch import Signal

from puzzles.index.filters import Filters
from puzzles.index.populations import Index
from puzzles.index.selection import Selection
from puzzles.progress_bar import waiting
from solver.games import GAMES
from solver.generation.recipe import Shape
from solver.runtime.kernels import NotCached, cached_only
from solver.runtime.runners import processes
from solver.runtime.warmup import warm_up_game

game_loaded = Signal()
"""Sent with each `game` as soon as it can be played. Others may still be compiling."""


def load_kernels(shapes: Mapping[str, Shape], jobs: int) -> None:
    """Load each game's kernels by running it at its shape, first compiling any that need it.

    Each game compiles in a process of its own, since numba compiles one kernel at a time in each.
    """
    warm = load_cached_kernels(shapes)
    with processes(jobs) as pool:
        cold = (slug for slug in GAMES if slug in shapes and slug not in warm)
        compiling = {pool.submit(warm_up_game, slug, shapes[slug]): slug for slug in cold}
        _warm_up_index()
        for slug in warm:
            game_loaded.send(None, game=GAMES[slug])
        while compiling:
            slug = compiling.pop(_first_done(compiling))
            warm_up_game(slug, shapes[slug])
            game_loaded.send(None, game=GAMES[slug])


def load_cached_kernels(shapes: Mapping[str, Shape]) -> list[str]:
    """Load the games that need no compiling, and name them."""
    return [slug for slug in GAMES if slug in shapes and _loads(slug, shapes[slug])]


def _loads(slug: str, shape: Shape) -> bool:
    try:
        with cached_only():
            warm_up_game(slug, shape)
    except NotCached:
        return False
    return True


def _first_done(compiling: Mapping[Future[None], str]) -> Future[None]:
    names = " and ".join(GAMES[slug].name for slug in compiling.values())
    with waiting(f"Compiling the {names} kernels, once only") as tick:
        while not (done := wait(compiling, 1, FIRST_COMPLETED).done):
            tick()
    future = done.pop()
    future.result()
    return future


def _warm_up_index() -> None:
    index = Index.of(np.empty(0, np.int64)).plus(np.ones((1, 4), np.int64))
    Selection(index, Filters(patterns=1)).any()
    Filters().counts_by_tag(index, "patterns", ())
