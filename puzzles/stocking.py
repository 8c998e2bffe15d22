"""The default catalogue, and building what is missing of it."""

from collections import Counter
from contextlib import closing
from typing import NamedTuple

from django.conf import settings
from django.dispatch import Signal

from puzzles.index.files import CensusFiles
from puzzles.locking import locked
from puzzles.models import Series
from puzzles.pictures.stocking import stock_pictures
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
PUZZLES_A_SERIES = 2000
PUZZLES_A_GRADE = 100
SEED = 1
MOST_JOBS = 8
"""More workers would cost memory, and then wait for the database."""


def stock(jobs: int) -> None:
    with locked(settings.DATA_DIR / "stock.lock"):
        load_kernels({plan.kind: plan.shape for plan in reversed(PLANS)}, jobs)
        for series in Series.objects.in_order():
            if series.is_census:
                CensusFiles(series.game, series.form.size).ensure(thorough=True)
        for game in GAMES.values():
            if game.has_census and not _exists(Plan(game.slug, Shape(CENSUS_SIZE))):
                CensusFiles(game, CENSUS_SIZE).ensure(thorough=True)
                census_series(game, CENSUS_SIZE)
        with on_cores(min(jobs, MOST_JOBS)) as runner:
            for plan in PLANS:
                if not _exists(plan):
                    stock_series(plan, runner)
        stock_pictures()
        stocked.send(sender=Series)


def _exists(plan: Plan) -> bool:
    return Series.objects.filter(kind=plan.kind, shape=str(plan.shape)).exists()


def stock_series(plan: Plan, runner: Runner) -> None:
    """Make a series in one transaction, so that it is there whole or not at all."""
    chosen = _chosen(plan, runner)
    series = Series(kind=plan.kind, shape=str(plan.shape), name=plan.name)
    puzzles = list(counted(vetted(chosen, len(chosen), runner), str(series), len(chosen)))
    with publishing():
        # Another server on the same database may have been quicker.
        address = {"kind": series.kind, "shape": series.shape}
        if Series.objects.get_or_create(**address, defaults={"name": plan.name})[1]:
            publish(puzzles)


def _chosen(plan: Plan, runner: Runner) -> list[Generated]:
    """Puzzles as they come, and then more of each grade that is short, all mixed together."""
    game = GAMES[plan.kind]
    puzzles: dict[str, Generated] = {}

    def add(count: int, grade: Grade | None) -> None:
        goal = len(puzzles) + count
        with closing(drawn(game, Recipe(plan.shape, grade), SEED, runner=runner)) as stream:
            while len(puzzles) < goal:
                puzzle = next(stream)
                puzzles[fingerprint(game.read(puzzle.record))] = puzzle

    add(PUZZLES_A_SERIES, None)
    counts = Counter(puzzle.profile.grade for puzzle in puzzles.values())
    for grade in Grade:
        add(PUZZLES_A_GRADE - counts[grade], grade)
    return [puzzles[mark] for mark in sorted(puzzles)]
