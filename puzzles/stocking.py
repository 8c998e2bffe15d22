"""The default catalogue, and building what is missing of it."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from typing import NamedTuple

from django.conf import settings
from django.dispatch import Signal

from puzzles.index.files import CensusFiles
from puzzles.locking import locked
from puzzles.models import PICTURES, Curation, Series
from puzzles.pictures.stocking import SOURCES, default_pictures
from puzzles.progress_bar import counted
from puzzles.publishing import census_series, publish, publishing
from puzzles.stores import fingerprint
from puzzles.warmup import load_kernels
from solver.core.grid import Size
from solver.core.profile import Grade
from solver.games import GAMES
from solver.generation.recipe import Generated, Recipe, Shape
from solver.generation.streams import drawn, vetted
from solver.runtime.runners import Runner, on_cores

stocked = Signal()
"""Sent at the end of every `stock`, when the whole default catalogue exists."""


class Plan(NamedTuple):
    kind: str
    shape: Shape
    name: str = ""


CENSUS_SIZE = Size(5, 5)
# Each game's first plan is its smallest, at which its kernels are warmed up.
PLANS = (
    Plan("minesweeper", Shape(Size(9, 9), 10), "Beginner"),
    Plan("minesweeper", Shape(Size(16, 16), 40), "Intermediate"),
    Plan("minesweeper", Shape(Size(30, 16), 99), "Expert"),
    Plan("minesweeper", Shape(Size(30, 20), 130), "Large"),
    Plan("minesweeper", Shape(Size(9, 9), 33), "Dense"),
    Plan("nonogram", Shape(Size(10, 10))),
    Plan("nonogram", Shape(Size(15, 15))),
    Plan("nonogram", Shape(Size(20, 20))),
)
PICTURES_ONLY = {"colour-nonogram": Shape(Size(10, 10))}
"""The games that have no plan, with a shape to warm up at. They compile once the site is open."""
PUZZLES_A_SERIES = 2000
PUZZLES_A_GRADE = 100
SEED = 1
MOST_JOBS = 8
"""More workers would cost memory, and then wait for the database."""


def warm_up_shapes() -> dict[str, Shape]:
    return PICTURES_ONLY | {plan.kind: plan.shape for plan in reversed(PLANS)}


def default_series() -> list[Series]:
    """The series that every site has, unsaved, in the order in which `stock` makes them."""
    censuses = [slug for slug, game in GAMES.items() if game.has_census]
    return [
        *(Series(kind=slug, shape=str(CENSUS_SIZE)) for slug in censuses),
        *(Series(kind=plan.kind, shape=str(plan.shape), name=plan.name) for plan in PLANS),
        *(Series(kind=slug, shape=PICTURES) for slug in SOURCES),
    ]


def awaited() -> list[Series]:
    """The default series that are not yet stocked, whatever else has been added to them."""
    done = {series.slug for series in Series.objects.all() if series.stocked or series.is_census}
    return [series for series in default_series() if series.slug not in done]


def stock(jobs: int) -> None:
    """Compile the kernels, and build what is missing of the default catalogue."""
    with locked(settings.DATA_DIR / "stock.lock"):
        shapes = warm_up_shapes()
        later = {slug: shapes.pop(slug) for slug in PICTURES_ONLY}
        load_kernels(shapes, jobs)
        missing = awaited()
        stock_censuses([*Series.objects.in_order(), *missing])
        load_kernels(later, jobs)
        with on_cores(min(jobs, MOST_JOBS)) as runner:
            for series in missing:
                if not series.is_census:
                    stock_series(series, runner)
        stocked.send(sender=Series)


def check_stock() -> None:
    """All that `stock` does when no series is missing, but for the kernels."""
    with locked(settings.DATA_DIR / "stock.lock"):
        stock_censuses(Series.objects.in_order())
        stocked.send(sender=Series)


def stock_censuses(every: Iterable[Series]) -> None:
    """Build each census among some series, if it is missing or damaged."""
    for series in every:
        if series.is_census:
            CensusFiles(series.game, series.form.size).ensure(thorough=True)
            census_series(series.game, series.form.size)


def stock_series(default: Series, runner: Runner) -> None:
    """Add a series's default puzzles in one transaction, so that it gets all of them or none."""
    if default.is_pictures:
        puzzles = default_pictures(default)
    else:
        chosen = _chosen(default, runner)
        checked = counted(vetted(chosen, len(chosen), runner), str(default), len(chosen))
        puzzles = [(puzzle, {}) for puzzle in checked]
    with publishing():
        series, _ = Series.objects.get_or_create(kind=default.kind, shape=default.shape)
        # Another server on the same database may have been quicker.
        if series.stocked:
            return
        series.stocked, series.name = True, series.name or default.name
        series.save(update_fields=["stocked", "name"])
        published = publish([puzzle for puzzle, _ in puzzles], as_pictures=series.is_pictures)
        for (_, fields), (_, number, added) in zip(puzzles, published, strict=True):
            if added and fields:
                Curation.objects.update_or_create(fields, series=series, number=number)


def _chosen(series: Series, runner: Runner) -> list[Generated]:
    """Puzzles as they come, and then more of each grade that is short, all mixed together."""
    game = series.game
    puzzles: dict[str, Generated] = {}

    def add(count: int, grade: Grade | None) -> None:
        goal = len(puzzles) + count
        with closing(drawn(game, Recipe(series.form, grade), SEED, runner=runner)) as stream:
            while len(puzzles) < goal:
                puzzle = next(stream)
                puzzles[fingerprint(game.read(puzzle.record))] = puzzle

    add(PUZZLES_A_SERIES, None)
    counts = Counter(puzzle.profile.grade for puzzle in puzzles.values())
    for grade in Grade:
        add(PUZZLES_A_GRADE - counts[grade], grade)
    return [puzzles[mark] for mark in sorted(puzzles)]
