"""The raw material of a census: every puzzle of a grid, in no set order."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from solver.census.permutation import Keys
from solver.core.grid import Size
from solver.core.limits import CENSUS_SIDES, MAX_CENSUS_CELLS, Refusal
from solver.core.profile import Profile

Progress = Callable[[float], object]
"""Told now and then how much of a job is done, from 0 to 1."""

KEYS_AT_ONCE = 1 << 12
"""Few enough that their copies stay in the processor's cache."""


@dataclass(frozen=True)
class Survey:
    keys: Keys
    """Each puzzle, packed. A census's order follows from its keys."""
    codes: NDArray[np.int64]
    """The code of each puzzle's profile."""
    difficulties: NDArray[np.uint8] | None = None
    """A game that measures none leaves them to the grades."""
    patterns: NDArray[np.unsignedinteger[Any]] | None = None
    """The mask of each puzzle's patterns, in a game that has any."""

    @property
    def columns(self) -> dict[str, NDArray[Any]]:
        """The arrays that it has, by name."""
        named = ((each.name, getattr(self, each.name)) for each in fields(self))
        return {name: column for name, column in named if column is not None}

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        names = parts[0].columns
        return cls(**{name: np.concatenate([p.columns[name] for p in parts]) for name in names})


@dataclass(frozen=True, kw_only=True)
class Surveyor:
    """How a game finds every puzzle of a grid: in shards, and up to turning and mirroring."""

    key_of: Callable[[Any], int]
    """A puzzle, packed into an integer."""
    puzzle_of: Callable[[Size, int], Any]
    tally: Callable[[Mapping[Profile, int]], dict[str, Any]] = lambda profiles: {}
    """The game's own figures in a census's report."""
    shard_count: Callable[[Size], int]
    survey_shard: Callable[[Size, int], Survey]
    """One puzzle for each set of copies in a shard. It must be pure, and must pickle."""
    copies: Callable[[Size, Keys], NDArray[np.integer[Any]]] = lambda size, keys: keys[:, None]
    """A row for each key, which holds it and its copies. They are graded alike, and may repeat."""
    key_cells: int = MAX_CENSUS_CELLS
    """How many cells a narrow key can hold."""
    large: tuple[Size, ...] = ()
    """The grids past the usual limit that have a census too. Their keys are wide."""
    effort: str | None = None
    """What a profile's effort measures in every census, if `Game.effort` does not tell."""
    listed_profile: Callable[[Any, Profile], Profile] = field(default=lambda puzzle, own: own)
    """The profile under which a census lists a puzzle, from the one that it is certified with."""

    def check(self, size: Size) -> None:
        if size not in self.large:
            check_census_size(size, self.key_cells, self.large)

    def unfolded(self, size: Size, keys: Keys) -> Iterator[tuple[Keys, NDArray[np.intp]]]:
        """In batches, every distinct copy of some keys, and the place of the key that it copies."""
        for first in range(0, len(keys), KEYS_AT_ONCE):
            copies = self.copies(size, keys[first : first + KEYS_AT_ONCE]).T
            copies = copies.astype(keys.dtype, order="C")
            is_new = np.array([(copies[:at] != row).all(axis=0) for at, row in enumerate(copies)])
            places = np.arange(first, first + copies.shape[1])
            yield copies[is_new], np.broadcast_to(places, copies.shape)[is_new]


def check_census_size(
    size: Size, key_cells: int = MAX_CENSUS_CELLS, large: tuple[Size, ...] = ()
) -> None:
    """Refuse a grid that is not a census's, or has more cells than a game's keys can hold."""
    if not size.has_census or size.area > key_cells:
        besides = f", apart from {' and '.join(map(str, large))}" if large else ""
        raise Refusal(
            f"{size} has no census: the limit is {min(key_cells, MAX_CENSUS_CELLS)} cells, "
            f"with sides of {CENSUS_SIDES[0]} to {CENSUS_SIDES[-1]}{besides}"
        )
