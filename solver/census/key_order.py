"""A census's keys in the order of their numbers, at four bytes each however wide they are."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.census.permutation import NARROW_BITS, Keys, bits_in, shuffled, unshuffled
from solver.runtime.kernels import OUTER, kernel

Uint32s = NDArray[np.uint32]
Places = NDArray[np.int64]
Labelled = tuple[Keys, Uint32s]
"""Some keys, and a label for each."""
Unfolder = Callable[[Keys], Iterable[tuple[Keys, Places]]]
"""As `Surveyor.unfolded`, at one size."""

STAGES = 3
"""Counting, placing and sorting."""


class KeyOrder(NamedTuple):
    """Shuffled keys, ascending. A bucket holds those that agree above their low 32 bits."""

    low: Uint32s
    buckets: Places | None = None
    """Where each bucket begins, and then where the last one ends. Narrow keys need none."""

    def keys_at(self, places: Places) -> Keys:
        if self.buckets is None:
            return unshuffled(self.low[places])
        buckets = np.searchsorted(self.buckets, places, side="right") - 1
        return unshuffled((buckets << NARROW_BITS | self.low[places]).astype(np.uint64))

    def places_of(self, keys: Keys) -> Places:
        """Where each of some narrow keys is, all of which are here."""
        return np.searchsorted(self.low, shuffled(keys))

    def place_of(self, key: int) -> int | None:
        wanted = shuffled(np.array([key], np.uint32 if self.buckets is None else np.uint64))
        bucket, low = divmod(int(wanted[0]), 1 << NARROW_BITS)
        first, end = (
            (0, len(self.low)) if self.buckets is None else self.buckets[bucket : bucket + 2]
        )
        place = int(first + np.searchsorted(self.low[first:end], np.uint32(low)))
        return place if place < end and self.low[place] == low else None


def sorted_with_labels(
    shards: list[Labelled], unfolded: Unfolder, progress: Callable[[float], object] = float
) -> tuple[KeyOrder, Uint32s]:
    """Every copy of the shards' keys in order, and the label of each.

    The copies are made twice, to be counted and to be placed, and so are never all held at once.
    """
    bucket_count = 1 << bits_in(shards[0][0]) - NARROW_BITS

    def batches(stage: int) -> Iterator[tuple[Places, Uint32s]]:
        for done, (keys, labels) in enumerate(shards):
            progress((stage + done / len(shards)) / STAGES)
            for copies, places in unfolded(keys):
                yield shuffled(copies).astype(np.int64), labels.take(places)

    buckets = np.zeros(bucket_count + 1, np.int64)
    for keys, _ in batches(0):
        buckets[1:] += np.bincount(keys >> NARROW_BITS, minlength=bucket_count)
    buckets = np.cumsum(buckets)
    low, labels, ends = (
        np.empty(buckets[-1], np.uint32),
        np.empty(buckets[-1], np.uint32),
        buckets.copy(),
    )
    for keys, own in batches(1):
        _deal(keys, own, ends, low, labels)
    for done, (first, end) in enumerate(pairwise(buckets)):
        progress((2 + done / bucket_count) / STAGES)
        _sort_together(low[first:end], labels[first:end])
    return KeyOrder(low, buckets if bucket_count > 1 else None), labels


def _sort_together(keys: Uint32s, labels: Uint32s) -> None:
    # Sorting key and label as one integer is several times quicker than an argsort.
    pairs = np.empty((len(keys), 2), "<u4")
    pairs[:, 0], pairs[:, 1] = labels, keys
    pairs.view("<u8").sort(axis=0)
    labels[:], keys[:] = pairs.T


@kernel(**OUTER)
def _deal(keys: Places, own: Uint32s, ends: Places, low: Uint32s, labels: Uint32s) -> None:
    """Append each key, and its own label, to its bucket."""
    for index in range(len(keys)):
        bucket = keys[index] >> NARROW_BITS
        low[ends[bucket]], labels[ends[bucket]] = keys[index], own[index]
        ends[bucket] += 1
