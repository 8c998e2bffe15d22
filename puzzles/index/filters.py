"""Which groups are wanted, and how many puzzles each further choice would leave."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzles.index.kernels import PIECE_BITS, Match, add_by_tags, add_by_value, frozen, keep_tagged
from puzzles.index.populations import Index, Numbers, Population, field_of
from solver.motions import bit_matrix
from solver.profile import FIELD_BITS, Tag, bits_of


@dataclass(frozen=True)
class Filters:
    """An empty field wants everything. Techniques, traits, symmetry and patterns are bit masks."""

    grades: tuple[int, ...] = ()
    marks: tuple[int, ...] = ()
    techniques: int = 0
    without_techniques: int = 0
    traits: int = 0
    without_traits: int = 0
    symmetry: int = 0
    """Any one of these will do, as with grades and marks."""
    min_effort: int = 0
    difficulty: tuple[int, int] | None = None
    """The lowest and the highest that are wanted."""
    patterns: int = 0
    without_patterns: int = 0

    def match(self, index: Index, *, ignoring: str = "") -> Match:
        """For each group, whether it is wanted."""
        return self._refined(index, index.for_groups(self._profiles(index, ignoring)), ignoring)

    def by_profile(self, population: Population, *, ignoring: str = "") -> Numbers:
        """How many wanted puzzles each of the index's `profiles` has."""
        index = population.index
        is_finer = self.difficulty or self.patterns or self.without_patterns
        match = self._refined(index, np.ones(len(index.codes), np.bool_)) if is_finer else None
        return population.by_profile(match) * self._profiles(index, ignoring)

    def _profiles(self, index: Index, ignoring: str) -> Match:
        """For each profile, whether it is wanted."""
        codes = index.profiles
        match = field_of(codes, "effort") >= self.min_effort
        for name, values in (("grade", self.grades), ("marks", self.marks)):
            if values and name != ignoring:
                match &= np.isin(field_of(codes, name), values, kind="sort")
        if self.symmetry and ignoring != "symmetry":
            match &= field_of(codes, "symmetry") & self.symmetry != 0
        for name in {"techniques", "traits"} - {ignoring}:
            keep_tagged(frozen(field_of(codes, name)), *self._tags[name], match)
        return match

    def _refined(self, index: Index, match: Match, ignoring: str = "") -> Match:
        """Some groups, less those whose difficulty or patterns are not wanted."""
        if self.difficulty and ignoring != "difficulty":
            low, high = self.difficulty
            match &= (index.groups.difficulties >= low) & (index.groups.difficulties <= high)
        if (self.patterns or self.without_patterns) and ignoring != "patterns":
            keep_tagged(frozen(index.groups.patterns), *self._tags["patterns"], match)
        return match

    @property
    def _tags(self) -> dict[str, tuple[int, int]]:
        return {
            "techniques": (self.techniques, self.without_techniques),
            "traits": (self.traits, self.without_traits),
            "patterns": (self.patterns, self.without_patterns),
        }

    def spread(self, population: Population, field: str) -> dict[int, int]:
        """How many puzzles have each value of a field, under the filters on the other fields."""
        values, weights, match = self._weighed(population, field)
        counts = np.zeros(int(values.max(initial=0)) + 1, np.int64)
        add_by_value(values.astype(np.uint32), weights, match, counts)
        return {int(value): int(counts[value]) for value in np.flatnonzero(counts)}

    def tag_counts(self, population: Population, field: str, bits: int) -> list[tuple[int, int]]:
        """For each bit of a field of tags, the puzzles with it and without it, under all else."""
        sums = np.zeros((-(-bits // PIECE_BITS), 3, 1 << PIECE_BITS), np.int64)
        add_by_tags(*self._weighed(population, field), *self._tags[field], sums)
        by_tag = (sums @ bit_matrix(PIECE_BITS)).transpose(0, 2, 1).reshape(-1, 3)[:bits]
        passing = int(sums[:1, 0].sum())
        return [
            (having + only_having, passing - having + only_lacking)
            for having, only_lacking, only_having in by_tag.tolist()
        ]

    def _weighed(self, population: Population, field: str) -> tuple[NDArray[Any], Numbers, Match]:
        """A field's values, how many puzzles have each, and which pass the other filters."""
        index = population.index
        values: NDArray[Any]
        if field in FIELD_BITS:
            values = field_of(index.profiles, field)
            weights = self.by_profile(population, ignoring=field)
            match = weights > 0
        else:
            values = index.groups.difficulties if field == "difficulty" else index.groups.patterns
            weights, match = population.totals, self.match(index, ignoring=field)
        return frozen(values), frozen(weights), frozen(match)

    def counts_by_tag(
        self, population: Population, field: str, tags: Sequence[Tag]
    ) -> dict[Tag, tuple[int, int]]:
        """`tag_counts` for a game's techniques, traits or patterns, in their order."""
        if not tags:
            return {}
        bits = bits_of(tags)
        counts = self.tag_counts(population, field, max(bits) + 1)
        return {tag: counts[bit] for tag, bit in zip(tags, bits, strict=True)}
