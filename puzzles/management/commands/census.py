import json
from typing import Any

from django.core.management.base import CommandParser

from puzzles.management import base
from puzzles.progress_bar import progress_bar
from solver.census import check_size, report, take_census
from solver.games import game_named
from solver.grid import Size


class Command(base.Command):
    help = "Compute and count every puzzle of a grid of at most 25 cells, with sides of 2 to 7."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME")
        parser.add_argument("size", metavar="WxH")
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        base.add_jobs(parser)

    def handle(self, **options: Any) -> None:
        game, size = game_named(options["game"]), Size.parse(options["size"])
        check_size(size, game)
        with progress_bar(f"Every {size} {game.name}") as progress:
            figures = report(game, take_census(game, size, options["jobs"], progress).profiles())
        if options["json"]:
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
