"""Having every kernel compiled before the first request, so that no request waits for one."""

from collections.abc import Callable, Mapping
from concurrent.futures import wait

import numpy as np
from django.conf import settings

from puzzles.index.filters import Filters
from puzzles.index.populations import Index
from puzzles.index.selection import Selection
from puzzles.locking import locked
from puzzles.progress_bar import waiting
from solver.games import GAMES
from solver.generation.recipe import Shape
from solver.runtime.kernels import NotCached, cached_only
from solver.runtime.runners import processes
from solver.runtime.warmup import warm_up_game


def load_kernels(shapes: Mapping[str, Shape], jobs: int) -> None:
    """Load each game's kernels by running it at its shape, first compiling any that need it.

    Each game compiles in a process of its own, since numba compiles one kernel at a time in each.
    """
    warm = load_cached_kernels(shapes)
    cold = [slug for slug in GAMES if slug in shapes and slug not in warm]
    with processes(jobs) as pool:
        compiling = [pool.submit(in_turn, warm_up_game, slug, shapes[slug]) for slug in cold]
        warm_up_index()
        for slug, future in zip(cold, compiling, strict=True):
            with waiting(f"Compiling the {GAMES[slug]} kernels, once only") as tick:
                while not wait([future], 1).done:
                    tick()
            future.result()
            warm_up_game(slug, shapes[slug])


def in_turn(warm_up: Callable[..., None], slug: str, *arguments: object) -> None:
    """Warm a game up once no other process is doing so, since each would compile the same."""
    with locked(settings.DATA_DIR / f"compile-{slug}.lock"):
        warm_up(slug, *arguments)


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


def warm_up_index() -> None:
    index = Index.of(np.empty(0, np.int64)).plus(np.ones((1, 4), np.int64))
    Selection(index, Filters(patterns=1)).any()
    Filters().counts_by_tag(index, "patterns", ())
