"""The map of a series. It shows up to 100 tiles of 100 dots, and each tile opens as a closer map.

At the closest, a tile is a section and a dot is a board.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from django.urls import reverse
from django.utils.functional import cached_property

from gallery.progress.sections import SECTION, count_runs, first_of, section_of
from gallery.progress.standing import Standing
from puzzles.index.kernels import Numbers
from puzzles.index.populations import field_of
from solver.core.profile import Grade

SIDE = 10
DOTS = SIDE * SIDE
SQUARES = [f"M{dot % SIDE} {dot // SIDE}h1v1h-1z" for dot in range(DOTS)]
POINTS = [f"M{dot % SIDE}.5 {dot // SIDE}.5h0" for dot in range(DOTS)]


class Tile(NamedTuple):
    first: int
    last: int
    """Its sections."""
    url: str
    solved: int
    total: int
    finished: int
    """How many of its sections are."""
    paths: list[tuple[str, str]]
    """An SVG class and path for each kind of dot."""


class SeriesMap:
    def __init__(self, standing: Standing, section: int | None, zoom: int | None) -> None:
        self.standing, self.shelf = standing, standing.shelf
        self.sections = max(1, section_of(len(self.shelf.index)))
        self.closest = next(zoom for zoom in range(9) if DOTS ** (zoom + 1) >= self.sections)
        self.section = min(section or 1, self.sections)
        self.zoom = min(self.closest, bool(section) * self.closest if zoom is None else zoom)
        self.span: int = DOTS ** (self.closest - self.zoom)
        """How many sections a tile holds."""
        self.first, self.last = self._range_at(self.zoom)

    def _range_at(self, zoom: int) -> tuple[int, int]:
        span = DOTS ** (self.closest - zoom + 1)
        first = (self.section - 1) // span * span + 1
        return first, min(first + span - 1, self.sections)

    def url(self, section: int, zoom: int) -> str:
        slug = self.shelf.series.slug
        if zoom > self.closest:
            return reverse("section", args=[slug, section])
        return reverse("map", args=[slug]) + (f"?section={section}&zoom={zoom}" if zoom else "")

    @property
    def way_out(self) -> list[tuple[str, int, int]]:
        """The wider maps, from the whole series down: the address and the sections of each."""
        return [(self.url(self.section, zoom), *self._range_at(zoom)) for zoom in range(self.zoom)]

    @property
    def sections_a_dot(self) -> int:
        return self.span // DOTS

    @cached_property
    def tiles(self) -> list[Tile]:
        starts, length = range(self.first, self.last + 1, self.span), self.span * SECTION // DOTS
        firsts = first_of(self.first) + length * np.arange(len(starts) * DOTS)
        solved, total = count_runs(self.shelf, self.standing.anyone, firsts, length)
        mine = count_runs(self.shelf, self.standing.solved, firsts, length).solved
        finished = self._finished_among(len(starts) * self.span)
        dots = self._kinds(firsts, solved, total, finished) | {"mine": (mine > 0, POINTS)}
        tiles = []
        for place, first in enumerate(starts):
            own = slice(place * DOTS, (place + 1) * DOTS)
            if total[own].any():
                last, url = min(first + self.span - 1, self.last), self.url(first, self.zoom + 1)
                done = np.searchsorted(finished, [first - self.first, last - self.first + 1])
                counts = int(solved[own].sum()), int(total[own].sum()), int(done[1] - done[0])
                tiles.append(Tile(first, last, url, *counts, list(_paths(dots, own))))
        return tiles

    def _finished_among(self, count: int) -> Numbers:
        """The finished sections, counted from the map's first."""
        sections = self.first + np.arange(min(count, self.last - self.first + 1))
        solved, total = count_runs(self.shelf, self.standing.anyone, first_of(sections), SECTION)
        return np.flatnonzero((solved == total) & (total > 0))

    def _kinds(
        self, firsts: Numbers, solved: Numbers, total: Numbers, finished: Numbers
    ) -> dict[str, tuple[np.ndarray, list[str]]]:
        """Which dots are of each kind, and their shapes. Later kinds are drawn over earlier."""
        untouched = (total > 0) & (solved == 0)
        if not self.sections_a_dot:
            index = self.shelf.index
            grades = field_of(index.codes[index.group_of.take(firsts - 1, mode="clip")], "grade")
            waiting = {grade.slug: (untouched & (grades == grade), POINTS) for grade in Grade}
            return waiting | {"done": (solved > 0, SQUARES)}
        starred = np.bincount(finished // self.sections_a_dot, minlength=len(firsts)) > 0
        return {
            "untouched": (untouched, POINTS),
            "begun": (solved > 0, SQUARES),
            "starred": (starred & (solved < total), SQUARES),
            "done": ((solved > 0) & (solved == total), SQUARES),
        }


def _paths(dots: dict[str, tuple[np.ndarray, list[str]]], own: slice) -> Iterator[tuple[str, str]]:
    for kind, (wanted, shapes) in dots.items():
        if path := "".join(shapes[dot] for dot in np.flatnonzero(wanted[own]).tolist()):
            yield kind, path
