"""Which groups are wanted, and how many puzzles each further choice would leave."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from puzzles.index.kernels import PIECE_BITS, Match, Numbers, add_by_tags, frozen, keep_tagged
from puzzles.index.populations import Index, Population
from puzzles.index.tables import Details, Table
from solver.core.motions import bit_matrix
from solver.core.profile import Tag, bits_of

BITS_OF_PIECES = bit_matrix(PIECE_BITS)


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

    def match(self, index: Index) -> Match:
        """For each group, whether it is wanted."""
        return index.table.match(self._profiles(index.table), self._details())

    def count(self, population: Population) -> int:
        return sum(sign * int(self._weights(table).sum()) for sign, table in population.terms)

    def _weights(self, table: Table, ignoring: str = "") -> Numbers:
        """How many wanted puzzles each of a table's profiles has."""
        return table.by_profile(self._details()) * self._profiles(table, ignoring)

    def _profiles(self, table: Table, ignoring: str = "") -> Match:
        """For each profile, whether it is wanted."""
        fields = table.fields
        match = fields["effort"] >= self.min_effort
        for name, values in (("grade", self.grades), ("marks", self.marks)):
            if values and name != ignoring:
                match &= np.isin(fields[name], values, kind="sort")
        if self.symmetry and ignoring != "symmetry":
            match &= fields["symmetry"] & self.symmetry != 0
        for name in {"techniques", "traits"} - {ignoring}:
            if any(self._tags[name]):
                keep_tagged(fields[name], *self._tags[name], match)
        return match

    def _details(self) -> Details:
        return Details(self.difficulty, self.patterns, self.without_patterns)

    @property
    def _tags(self) -> dict[str, tuple[int, int]]:
        return {
            "techniques": (self.techniques, self.without_techniques),
            "traits": (self.traits, self.without_traits),
            "patterns": (self.patterns, self.without_patterns),
        }

    def spread(self, population: Population, field: str) -> dict[int, int]:
        """How many puzzles have each value of a field, under the filters on the other fields."""
        counts = Counter[int]()
        for sign, table in population.terms:
            if field == "difficulty":
                sums = table.by_difficulty(self._profiles(table), self._details())
            else:
                values = table.fields[field]
                sums = np.zeros(values.max(initial=0) + 1, np.int64)
                np.add.at(sums, values, self._weights(table, field))
            present = np.flatnonzero(sums)
            counts.update(dict(zip(present.tolist(), (sign * sums[present]).tolist(), strict=True)))
        return dict(sorted((+counts).items()))

    def tag_counts(self, population: Population, field: str, bits: int) -> list[tuple[int, int]]:
        """For each bit of a field of tags, the puzzles with it and without it, under all else."""
        sums = np.zeros((-(-bits // PIECE_BITS), 3, 1 << PIECE_BITS), np.int64)
        for sign, table in population.terms:
            if field == "patterns":
                sums += sign * table.by_patterns(self._profiles(table), self._details(), len(sums))
            else:
                masks, weights = table.fields[field], sign * self._weights(table, field)
                match = frozen(weights != 0)
                add_by_tags(masks, frozen(weights), match, *self._tags[field], sums)
        by_tag = (sums @ BITS_OF_PIECES).transpose(0, 2, 1).reshape(-1, 3)[:bits]
        passing = int(sums[:1, 0].sum())
        return [
            (having + only_having, passing - having + only_lacking)
            for having, only_lacking, only_having in by_tag.tolist()
        ]

    def counts_by_tag(
        self, population: Population, field: str, tags: Sequence[Tag]
    ) -> dict[Tag, tuple[int, int]]:
        """`tag_counts` for a game's techniques, traits or patterns, in their order."""
        if not tags:
            return {}
        bits = bits_of(tags)
        counts = self.tag_counts(population, field, max(bits) + 1)
        return {tag: counts[bit] for tag, bit in zip(tags, bits, strict=True)}
