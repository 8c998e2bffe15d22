"""Which groups are wanted, and how many puzzles each further choice would leave."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from puzzles.index.kernels import Match, Numbers, add_by_tag
from puzzles.index.populations import Index, Population
from solver.core.profile import Tag, bits_of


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

    def match(self, index: Index, ignoring: str = "") -> Match:
        """For each group, whether it is wanted, with the filter on one field left out if named."""
        match = np.ones(len(index.codes), np.bool_)
        if self.min_effort:
            match &= index.field("effort") >= self.min_effort
        for name, values in (("grade", self.grades), ("marks", self.marks)):
            if values and name != ignoring:
                match &= np.isin(index.field(name), values, kind="sort")
        if self.symmetry and ignoring != "symmetry":
            match &= index.field("symmetry") & self.symmetry != 0
        if self.difficulty and ignoring != "difficulty":
            (low, high), difficulties = self.difficulty, index.groups.difficulties
            match &= (low <= difficulties) & (difficulties <= high)
        for name, (needed, banned) in self._tags.items():
            if (needed or banned) and name != ignoring:
                masks = index.field(name)
                match &= (masks & needed == needed) & (masks & banned == 0)
        return match

    def spread(self, population: Population, field: str) -> dict[int, int]:
        """How many puzzles have each value of a field, under the filters on the other fields."""
        sums = np.bincount(population.index.field(field), self._weights(population, field))
        return {value: int(sums[value]) for value in np.flatnonzero(sums).tolist()}

    def counts_by_tag(
        self, population: Population, field: str, tags: Sequence[Tag]
    ) -> dict[Tag, tuple[int, int]]:
        """How many puzzles have each tag of a field and how many lack it, under all else."""
        bits = bits_of(tags)
        sums = np.zeros((max(bits, default=-1) + 1, 2), np.int64)
        masks, weights = population.index.field(field), self._weights(population, field)
        add_by_tag(masks, weights, *self._tags[field], sums)
        return {
            tag: (having, lacking)
            for tag, (lacking, having) in zip(tags, sums[bits].tolist(), strict=True)
        }

    def _weights(self, population: Population, ignoring: str = "") -> Numbers:
        """How many wanted puzzles each group has."""
        return population.totals * self.match(population.index, ignoring)

    @property
    def _tags(self) -> dict[str, tuple[int, int]]:
        """The tags that a puzzle must have and those that it must lack, by field."""
        return {
            "techniques": (self.techniques, self.without_techniques),
            "traits": (self.traits, self.without_traits),
            "patterns": (self.patterns, self.without_patterns),
        }
