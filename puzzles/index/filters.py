"""Which groups are wanted, and how many puzzles each further choice would leave."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from puzzles.index.kernels import Match, add_by_tag, add_by_value
from puzzles.index.populations import Index, Population
from solver.profile import Tag, bits_of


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
        match = np.ones(len(index.codes), np.bool_)
        if self.min_effort:
            match &= index.field("effort") >= self.min_effort
        for name, values in (("grade", self.grades), ("marks", self.marks)):
            if values and name != ignoring:
                match &= np.isin(index.field(name), values, kind="sort")
        if self.symmetry and ignoring != "symmetry":
            match &= index.field("symmetry") & self.symmetry != 0
        if self.difficulty and ignoring != "difficulty":
            low, high = self.difficulty
            match &= (index.groups.difficulties >= low) & (index.groups.difficulties <= high)
        for name, (needed, banned) in self._tags.items():
            if (needed or banned) and name != ignoring:
                masks = index.field(name)
                match &= (masks & needed == needed) & (masks & banned == 0)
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
        weights = population.totals * self.match(population.index, ignoring=field)
        values = population.index.field(field)
        counts = np.zeros(values.max(initial=0) + 1, np.int64)
        add_by_value(values, weights, counts)
        return {int(value): int(counts[value]) for value in np.flatnonzero(counts)}

    def tag_counts(self, population: Population, field: str, bits: int) -> list[tuple[int, int]]:
        """For each bit of a field of tags, the puzzles with it and without it, under all else."""
        weights = population.totals * self.match(population.index, ignoring=field)
        counts = np.zeros((bits, 2), np.int64)
        add_by_tag(population.index.field(field), weights, *self._tags[field], counts)
        return [(having, lacking) for lacking, having in counts.tolist()]

    def counts_by_tag(
        self, population: Population, field: str, tags: Sequence[Tag]
    ) -> dict[Tag, tuple[int, int]]:
        """`tag_counts` for a game's techniques, traits or patterns, in their order."""
        if not tags:
            return {}
        bits = bits_of(tags)
        counts = self.tag_counts(population, field, max(bits) + 1)
        return {tag: counts[bit] for tag, bit in zip(tags, bits, strict=True)}
