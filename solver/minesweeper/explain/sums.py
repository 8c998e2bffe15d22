"""Settling cells by adding clues up in two groups, and comparing the sums.

Round a ring of numbers, bounds find nothing and each cell would take a supposition of its own.
The two sums settle them all at once.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from solver.core.limits import Meter
from solver.minesweeper.odds.frontier import Demand, Known, watchers_of

MOST_CLUES = 14
"""Every way to part the clues is tried, and each one more doubles them."""


class Balance(NamedTuple):
    """Cells that count more often in the first sum are safe, and those in the second are mines."""

    first: frozenset[int]
    second: frozenset[int]


def balance_of(demands: Mapping[int, Demand], meter: Meter) -> tuple[Balance, Known] | None:
    """A parting of all these clues that settles cells, with those cells, if there is one."""
    if len(demands) > MOST_CLUES:
        return None
    pools: dict[tuple[int, ...], list[int]] = {}
    for cell, watchers in watchers_of(demands).items():
        pools.setdefault(tuple(watchers), []).append(cell)
    meter.spend(2 ** len(demands) * len(pools) // 4)
    clues = list(demands)
    signs = 1 - 2 * (np.arange(2 ** len(clues))[:, None] >> np.arange(len(clues)) & 1)
    weights = signs @ np.array([[clue in pool for pool in pools] for clue in clues], int)
    difference = signs @ [demands[clue].mines for clue in clues]
    least = np.minimum(weights, 0) @ [len(cells) for cells in pools.values()]
    # Only one layout of the weighted cells brings the difference down to its least.
    tight = (difference == least) & weights.any(axis=1) & (np.ptp(signs, axis=1) > 0)
    if not tight.any():
        return None
    row = int(tight.argmax())
    first = frozenset(clue for clue, sign in zip(clues, signs[row], strict=True) if sign > 0)
    weighted = zip(pools.values(), weights[row].tolist(), strict=True)
    settled = {cell: weight < 0 for cells, weight in weighted if weight for cell in cells}
    return Balance(first, frozenset(clues) - first), settled
