import json
from collections import Counter
from contextlib import nullcontext
from typing import Any

from django.core.management.base import CommandParser

from puzzles.index.files import CensusFiles
from puzzles.management import base
from puzzles.publishing import census_series
from solver.census.taking import check_size, report
from solver.core.grid import Size
from solver.core.profile import Profile
from solver.games import game_named
from solver.runtime.cluster import on_cluster
from solver.runtime.runners import Runner


class Command(base.Command):
    help = (
        "Compute and count every puzzle of a grid of at most 25 cells, with sides of 2 to 7, "
        "or every 6x5 or 6x6 Minesweeper. Those two resume where they were stopped."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("game", metavar="GAME")
        add("size", metavar="WxH")
        add("--json", action="store_true", help="print one JSON object")
        add("--add", action="store_true", help="also add the puzzles to the catalogue, as a series")
        add("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler's workers")
        base.add_jobs(parser)

    def handle(self, **options: Any) -> None:
        game, size = game_named(options["game"]), Size.parse(options["size"])
        check_size(size, game)
        files, jobs, address = CensusFiles(game, size), options["jobs"], options["scheduler"]
        with nullcontext() if address is None else on_cluster(address) as runner:
            if options["add"]:
                profiles = self.add(files, jobs, runner)
            else:
                profiles = files.compute(jobs, runner).profiles()
        self.show(report(game, profiles), as_json=options["json"])

    def add(self, files: CensusFiles, jobs: int, runner: Runner | None) -> dict[Profile, int]:
        """Make the series, unless it is there and sound. Returns how many have each profile."""
        base.migrate_if_new()
        files.ensure(thorough=True, jobs=jobs, runner=runner)
        series = census_series(files.game, files.size)
        self.stderr.write(f"The series is at {series.get_absolute_url()}", self.style.SUCCESS)
        (_, index), totals = files.open(), Counter[int]()
        for code, total in zip(index.codes.tolist(), index.totals.tolist(), strict=True):
            totals[code] += total
        return {Profile.from_code(code): total for code, total in totals.items()}

    def show(self, figures: dict[str, Any], *, as_json: bool) -> None:
        if as_json:
            self.stdout.write(json.dumps(figures))
            return
        for key, value in figures.items():
            label = key.replace("_", " ")
            if isinstance(value, dict):
                self.stdout.write(label)
                for name, count in value.items():
                    self.stdout.write(f"  {name:<18}{count:>12,}")
            else:
                self.stdout.write(f"{label:<20}{value:>12,}")
