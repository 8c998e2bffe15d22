"""Each choice of the filter panel, with the exact number of puzzles that it gives."""

from dataclasses import dataclass

from gallery.browsing.browse import Browse
from gallery.progress.standing import STATUSES
from puzzles.catalogue import SYMMETRIES
from solver.profile import Grade, Tag


@dataclass(frozen=True)
class Choice:
    name: str
    value: str
    label: str
    count: int
    chosen: bool


class Facets:
    """A count allows for every other filter, but not for the alternatives to its own choice."""

    def __init__(self, browse: Browse) -> None:
        self._browse = browse
        self._game = browse.series.game
        self._filters = browse.form.filters
        self._population = browse.selection.population

    def statuses(self) -> list[Choice]:
        browse = self._browse
        return [
            Choice("status", status, label, len(browse.select(status)), status == browse.status)
            for status, label in STATUSES.items()
        ]

    def grades(self) -> list[Choice]:
        counts = self._filters.spread(self._population, "grade")
        return [
            self._choice("grade", grade.slug, grade.slug, counts.get(grade, 0)) for grade in Grade
        ]

    def tags(self) -> list[tuple[Tag, Choice, Choice]]:
        """Each technique and trait, with it and without it."""
        return [
            *self._tags("technique", "techniques", self._game.techniques),
            *self._tags("trait", "traits", self._game.traits),
        ]

    def marks(self) -> list[Choice]:
        """Nothing where the series fixes them."""
        if self._browse.series.form.mines is not None:
            return []
        chosen = self._filters.marks
        counts = dict.fromkeys(chosen, 0) | self._filters.spread(self._population, "marks")
        return [
            Choice(self._game.marks.slug, str(marks), str(marks), counts[marks], marks in chosen)
            for marks in sorted(counts)
        ]

    def symmetries(self) -> list[Choice]:
        counts = self._filters.spread(self._population, "symmetry").items()
        return [
            self._choice(
                "symmetry", tag.slug, tag.name, sum(n for mask, n in counts if mask >> bit & 1)
            )
            for bit, tag in enumerate(SYMMETRIES)
        ]

    def _tags(
        self, name: str, field: str, tags: tuple[Tag, ...]
    ) -> list[tuple[Tag, Choice, Choice]]:
        counts = self._filters.counts_by_tag(self._population, field, tags)
        return [
            (
                tag,
                self._choice(name, tag.slug, f"With {tag.name}", having),
                self._choice("without", tag.slug, f"Without {tag.name}", lacking),
            )
            for tag, (having, lacking) in counts.items()
        ]

    def _choice(self, name: str, value: str, label: str, count: int) -> Choice:
        return Choice(name, value, label, count, value in self._browse.form.cleaned_data[name])
