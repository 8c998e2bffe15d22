"""Which profiles are wanted, and how many puzzles each further choice would leave."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from puzzles.index.kernels import Match
from puzzles.index.populations import Index, Numbers, Population
from solver.profile import Tag, bits_of


@dataclass(frozen=True)
class Filters:
    """An empty field wants everything. Techniques, traits and symmetry are bit masks."""

    grades: tuple[int, ...] = ()
    marks: tuple[int, ...] = ()
    techniques: int = 0
    without_techniques: int = 0
    traits: int = 0
    without_traits: int = 0
    symmetry: int = 0
    """Any one of these will do, as with grades and marks."""
    min_effort: int = 0

    def match(self, index: Index, *, ignoring: str = "") -> Match:
        match = index.fields["effort"] >= self.min_effort
        for name, values in (("grade", self.grades), ("marks", self.marks)):
            if values and name != ignoring:
                match &= np.isin(index.fields[name], values)
        if self.symmetry and ignoring != "symmetry":
            match &= index.fields["symmetry"] & self.symmetry != 0
        for name, (needed, banned) in self._tags.items():
            if (needed or banned) and name != ignoring:
                match &= _passes(index.fields[name], needed, banned)
        return match

    @property
    def _tags(self) -> dict[str, tuple[int, int]]:
        return {
            "techniques": (self.techniques, self.without_techniques),
            "traits": (self.traits, self.without_traits),
        }

    def spread(self, population: Population, field: str) -> dict[int, int]:
        """How many puzzles have each value of a field, under the filters on the other fields."""
        counts = self._spread(population, field)
        return {int(value): int(counts[value]) for value in np.flatnonzero(counts)}

    def tag_counts(self, population: Population, field: str, bits: int) -> list[tuple[int, int]]:
        """For each bit of a field of tags, the puzzles with it and without it, under all else."""
        counts = self._spread(population, field)
        masks = np.flatnonzero(counts)
        counts = counts[masks]
        needed, banned = self._tags[field]
        found = []
        for bit in (1 << place for place in range(bits)):
            allowed = counts * _passes(masks, needed & ~bit, banned & ~bit)
            having = int(allowed[masks & bit != 0].sum())
            found.append((having, int(allowed.sum()) - having))
        return found

    def counts_by_tag(
        self, population: Population, field: str, tags: Sequence[Tag]
    ) -> dict[Tag, tuple[int, int]]:
        """`tag_counts` for a game's techniques or traits, in their order."""
        bits = bits_of(tags)
        counts = self.tag_counts(population, field, max(bits, default=-1) + 1)
        return {tag: counts[bit] for tag, bit in zip(tags, bits, strict=True)}

    def _spread(self, population: Population, field: str) -> Numbers:
        index = population.index
        weights = population.totals * self.match(index, ignoring=field)
        return np.bincount(index.fields[field], weights).astype(np.int64)


def _passes(masks: Numbers, needed: int, banned: int) -> Match:
    return np.asarray((masks & needed == needed) & (masks & banned == 0))
