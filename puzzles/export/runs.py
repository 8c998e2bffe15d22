"""Going through more puzzles' numbers than memory could hold."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from puzzles.index.kernels import Numbers
from solver.census.survey import Progress


class Runs(Protocol):
    """Numbers in some order, a run at a time. A `Selection` is such."""

    def __len__(self) -> int: ...

    def runs(self) -> Iterator[Numbers]: ...


def batches(
    numbers: Runs, length: int, progress: Progress, limit: int | None = None
) -> Iterator[Numbers]:
    """The numbers in their order, so many at a time. No batch is empty."""
    done, total = 0, len(numbers) if limit is None else min(limit, len(numbers))
    runs, held = numbers.runs(), np.empty(0, np.int64)
    while wanted := min(length, total - done):
        while len(held) < wanted:
            held = np.concatenate([held, next(runs)])
        yield held[:wanted]
        held, done = held[wanted:], done + wanted
        progress(done / total)
