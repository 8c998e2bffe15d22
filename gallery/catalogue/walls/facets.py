"""Each choice of the filter panel, with the exact number of puzzles that it gives."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from django.utils.functional import cached_property

from gallery.catalogue.walls.browse import Browse
from gallery.progress.standing import STATUSES
from puzzles.catalogue import SYMMETRIES
from puzzles.index.selection import Selection
from puzzles.models import Theme
from puzzles.pictures.filters import SIZE_BANDS
from solver.core.difficulty import EASIEST, HARDEST
from solver.core.profile import Grade, Tag, tags_in

DIFFICULTY_STEP = 5


@dataclass(frozen=True)
class Choice:
    name: str
    value: str
    label: str
    count: int
    chosen: bool


@dataclass(frozen=True)
class DifficultyRange:
    """The chosen range, over a histogram of the puzzles that pass the other filters."""

    low: int
    high: int
    counts: dict[int, int]

    @property
    def lows(self) -> list[int]:
        return sorted({*range(EASIEST, self.high + 1, DIFFICULTY_STEP), self.low} - {EASIEST})

    @property
    def highs(self) -> list[int]:
        return sorted({*range(HARDEST, self.low - 1, -DIFFICULTY_STEP), self.high} - {HARDEST})

    @property
    def count(self) -> int:
        return sum(count for value, count in self.counts.items() if self.low <= value <= self.high)

    @property
    def inside(self) -> str:
        """The bars of the range, as an SVG path in a square of 100."""
        return self._path(value for value in self.counts if self.low <= value <= self.high)

    @property
    def outside(self) -> str:
        return self._path(value for value in self.counts if not self.low <= value <= self.high)

    def _path(self, values: Iterable[int]) -> str:
        # Rounded up, so that a value which any puzzle has can be seen.
        most = max(self.counts.values(), default=1)
        heights = ((value, 3 + 97 * self.counts[value] // most) for value in values)
        return "".join(f"M{value} 100h-1v-{height}h1z" for value, height in heights)


class Facets:
    """The filter panel's choices, with their counts.

    A count allows for every other filter, but not for the alternatives to its own choice.
    """

    def __init__(self, browse: Browse) -> None:
        self._browse = browse
        self._game = browse.series.game
        self._filters = browse.form.filters
        self._population = browse.selection.population

    @property
    def lifetime(self) -> int | None:
        """For how long the counts, bar those of progress, are cached under `key`.

        They are the same for everyone, unless they depend on solves or on pictures' labels.
        """
        return 0 if self._browse.status or self._browse.series.is_pictures else None

    @cached_property
    def key(self) -> tuple[object, ...]:
        shelf = self._browse.shelf
        hidden = hash(shelf.hidden.numbers.tobytes())
        return shelf.series.identity, shelf.index.total, hidden, self._browse.query

    def statuses(self) -> list[Choice]:
        browse, shelf = self._browse, self._browse.shelf
        match = self._filters.match(shelf.index)

        def count(status: str) -> int:
            among = shelf.narrowed(shelf.visible(browse.standing.among(status)), self._filters)
            return int(among.totals @ match)

        return [
            Choice("status", status, label, count(status), status == browse.status)
            for status, label in STATUSES.items()
        ]

    def grades(self) -> list[Choice]:
        counts = self._filters.spread(self._population, "grade")
        return [
            self._choice("grade", grade.slug, grade.slug, counts.get(grade, 0)) for grade in Grade
        ]

    def themes(self) -> list[Choice]:
        if not self._browse.series.is_pictures:
            return []
        counts = self._by_label("themes")
        choices = (self._choice("theme", one.value, one.label, counts[one]) for one in Theme)
        in_use = set(self._browse.shelf.labels.themes.values())
        return [choice for choice in choices if choice.value in in_use or choice.chosen]

    def sizes(self) -> list[Choice]:
        if not self._browse.series.is_pictures:
            return []
        counts = self._by_label("sizes")
        return [
            self._choice("size", slug, band.label, counts[slug])
            for slug, band in SIZE_BANDS.items()
        ]

    def difficulty(self) -> DifficultyRange:
        low, high = self._filters.difficulty or (EASIEST, HARDEST)
        return DifficultyRange(low, high, self._filters.spread(self._population, "difficulty"))

    def patterns(self) -> list[tuple[str, list[tuple[Tag, Choice, Choice]]]]:
        """Each family of patterns, and each of its patterns with and without."""
        filters, tags = self._filters, self._game.patterns
        wanted, unwanted = tags_in(filters.patterns, tags), tags_in(filters.without_patterns, tags)
        rows = (
            (
                tag,
                Choice("pattern", tag.slug, tag.name, having, tag in wanted),
                Choice("without_pattern", tag.slug, tag.name, lacking, tag in unwanted),
            )
            for tag, (having, lacking) in filters.counts_by_tag(
                self._population, "patterns", tags
            ).items()
        )
        return [(family, list(own)) for family, own in groupby(rows, lambda row: row[0].family)]

    @property
    def patterns_chosen(self) -> int:
        return (self._filters.patterns | self._filters.without_patterns).bit_count()

    def tags(self) -> list[tuple[Tag, Choice, Choice]]:
        """Each technique and trait, with it and without it."""
        return [
            *self._tags("technique", "techniques", self._game.techniques),
            *self._tags("trait", "traits", self._game.traits),
        ]

    def tags_in_force(self) -> list[tuple[str, str]]:
        """Each chosen technique, trait and pattern in words, and the query that drops it."""
        form, game = self._browse.form, self._game
        tags = {
            "technique": game.techniques,
            "trait": game.traits,
            "pattern": game.patterns,
            "without": game.patterns + game.techniques + game.traits,
            "without_pattern": game.patterns,
        }
        found = []
        for key, known in tags.items():
            names, chosen = {tag.slug: tag.name for tag in known}, form.cleaned_data[key]
            for slug in dict.fromkeys(chosen):
                rest = form.choices
                rest.setlist(key, [other for other in chosen if other != slug])
                word = "Without" if key.startswith("without") else "With"
                found.append((f"{word} {names[slug]}", f"?{rest.urlencode()}".removesuffix("?")))
        return found

    def marks(self) -> list[Choice]:
        """The choices of how many mines or filled cells, unless the series fixes that."""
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

    def _by_label(self, field: str) -> Counter[str]:
        """How many pictures have each theme, or each size, under all the other filters."""
        browse = self._browse
        others = replace(self._filters, **{field: ()})  # type: ignore[arg-type]
        numbers = Selection(browse.shelf.narrowed(browse.population, others), others)[:]
        labels = getattr(browse.shelf.labels, field)
        return Counter(labels[number] for number in numbers)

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
