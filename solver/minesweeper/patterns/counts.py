"""How often the proofs of a series use each shape, and the boards that show each one best."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.minesweeper.patterns.bulk import mask_of_key, shape_of
from solver.minesweeper.patterns.named import PATTERNS
from solver.minesweeper.patterns.proofs import Batch, Offers, small_steps_of

EXAMPLES_KEPT = 8


class Example(NamedTuple):
    """A board that shows a shape or a pattern. The best sort first."""

    avoidable: bool
    """Whether its round offers a step of another sort too. If not, the board turns on it."""
    round: int
    number: int


@dataclass
class Counts:
    boards: int = 0
    """How many have been counted. They are numbered from 1, in the order of counting."""
    steps: Counter[str] = field(default_factory=Counter)
    """How many steps of their certificates have each shape, by its drawing."""
    by_shape: dict[str, list[Example]] = field(default_factory=dict)
    by_pattern: dict[str, list[Example]] = field(default_factory=dict)
    """By slug, for the patterns of two or three numbers."""

    def add(self, batch: Batch, numbers: NDArray[np.int64] | None = None) -> None:
        """Count the next puzzles of the series. Unless told their numbers, it numbers them on."""
        offers = small_steps_of(batch)
        places = offers["puzzle"]
        offers["puzzle"] = places + self.boards + 1 if numbers is None else numbers[places]
        self.boards += len(batch.starts)
        if not len(offers):
            return
        keys, key_of = np.unique(offers["key"], return_inverse=True)
        drawings, shapes = np.unique([*map(_drawing_of, keys.tolist())], return_inverse=True)
        masks = np.array([*map(mask_of_key, keys.tolist())])
        self._add_shapes(offers, drawings.tolist(), shapes[key_of])
        self._add_patterns(offers, masks[key_of])

    def _add_shapes(self, offers: Offers, drawings: list[str], shapes: NDArray[np.intp]) -> None:
        mixed = _across_rounds(np.minimum, offers, shapes) != _across_rounds(
            np.maximum, offers, shapes
        )
        shapes = np.where(offers["in_proof"], shapes, -1)
        for shape, drawing in enumerate(drawings):
            if len(used := np.flatnonzero(shapes == shape)):
                self.steps[drawing] += len(used)
                _keep_best(self.by_shape, drawing, _examples(offers[used], mixed[used]))

    def _add_patterns(self, offers: Offers, masks: NDArray[np.int64]) -> None:
        common = _across_rounds(np.bitwise_and, offers, masks)
        for pattern in PATTERNS:
            if (shown := masks >> pattern.bit & 1 != 0).any():
                avoidable = common[shown] >> pattern.bit & 1 == 0
                _keep_best(self.by_pattern, pattern.slug, _examples(offers[shown], avoidable))


@lru_cache(maxsize=1 << 15)
def _drawing_of(key: int) -> str:
    return shape_of(key).drawing


def _across_rounds(
    join: np.ufunc, offers: Offers, values: NDArray[np.integer]
) -> NDArray[np.int64]:
    """For each offer, the values of all the offers of its round joined together."""
    begins = np.diff(offers["puzzle"], prepend=0) | np.diff(offers["round"], prepend=0) != 0
    by_round = join.reduceat(values, np.flatnonzero(begins))
    by_offer: NDArray[np.int64] = by_round[np.cumsum(begins) - 1]
    return by_offer


def _examples(offers: Offers, avoidable: NDArray[np.bool_]) -> Iterator[Example]:
    """The best of them, one a board."""
    seen = set()
    for place in np.lexsort((offers["puzzle"], offers["round"], avoidable)):
        if (number := int(offers["puzzle"][place])) not in seen:
            seen.add(number)
            yield Example(bool(avoidable[place]), int(offers["round"][place]), number)
        if len(seen) == EXAMPLES_KEPT:
            return


def _keep_best(kept: dict[str, list[Example]], name: str, fresh: Iterable[Example]) -> None:
    kept[name] = sorted([*kept.get(name, ()), *fresh])[:EXAMPLES_KEPT]
