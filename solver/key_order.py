"""A census's keys in the order of their numbers, at four bytes each however wide they are."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.kernels import OUTER, kernel
from solver.permutation import NARROW_BITS, Keys, bits_in, shuffled, unshuffled

Words = NDArray[np.uint32]
Places = NDArray[np.int64]
Labelled = tuple[Keys, Words]
"""Some keys, and a label for each."""
Unfolder = Callable[[Keys], Iterable[tuple[Keys, Places]]]
"""As `Surveyor.unfolded`, at one size."""


class KeyOrder(NamedTuple):
    """Shuffled keys, ascending. A *lap* is a run of them that agree above their low 32 bits."""

    low: Words
    laps: Places | None = None
    """Where each lap begins, and then where the last one ends. Narrow keys need none."""

    def keys_at(self, places: Places) -> Keys:
        if self.laps is None:
            return unshuffled(self.low[places])
        laps = np.searchsorted(self.laps, places, side="right") - 1
        return unshuffled((laps << NARROW_BITS | self.low[places]).astype(np.uint64))

    def place_of(self, key: int) -> int | None:
        wanted = shuffled(np.array([key], np.uint32 if self.laps is None else np.uint64))
        lap, low = divmod(int(wanted[0]), 1 << NARROW_BITS)
        first, end = (0, len(self.low)) if self.laps is None else self.laps[lap : lap + 2]
        place = int(first + np.searchsorted(self.low[first:end], np.uint32(low)))
        return place if place < end and self.low[place] == low else None


def sorted_with_labels(shards: list[Labelled], unfolded: Unfolder) -> tuple[KeyOrder, Words]:
    """Every copy of the shards' keys in order, and the label of each.

    The copies are made twice, to be counted and to be placed, and so are never all held at once.
    """
    lap_count = 1 << bits_in(shards[0][0]) - NARROW_BITS

    def batches() -> Iterator[tuple[Places, Words]]:
        for keys, labels in shards:
            for copies, places in unfolded(keys):
                yield shuffled(copies).astype(np.int64), labels.take(places)

    laps = np.zeros(lap_count + 1, np.int64)
    for keys, _ in batches():
        laps[1:] += np.bincount(keys >> NARROW_BITS, minlength=lap_count)
    laps = np.cumsum(laps)
    low, labels, ends = np.empty(laps[-1], np.uint32), np.empty(laps[-1], np.uint32), laps.copy()
    for keys, own in batches():
        _deal(keys, own, ends, low, labels)
    for first, end in pairwise(laps):
        _sort_together(low[first:end], labels[first:end])
    return KeyOrder(low, laps if lap_count > 1 else None), labels


def _sort_together(keys: Words, labels: Words) -> None:
    # Sorting key and label as one integer is several times quicker than an argsort.
    pairs = np.empty((len(keys), 2), "<u4")
    pairs[:, 0], pairs[:, 1] = labels, keys
    pairs.view("<u8").sort(axis=0)
    labels[:], keys[:] = pairs.T


@kernel(**OUTER)
def _deal(keys: Places, own: Words, ends: Places, low: Words, labels: Words) -> None:
    """Append each key, and its own label, to its lap."""
    for index in range(len(keys)):
        lap = keys[index] >> NARROW_BITS
        low[ends[lap]], labels[ends[lap]] = keys[index], own[index]
        ends[lap] += 1
