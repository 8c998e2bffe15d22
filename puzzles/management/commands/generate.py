import secrets
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from puzzles.atomic_files import replacing
from puzzles.generating import added_to_catalogue, check_unreserved
from puzzles.management import base
from puzzles.progress_bar import counting
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET, Refusal
from solver.core.profile import GRADES
from solver.game import Game
from solver.games import game_named
from solver.generation.recipe import Recipe, Shape
from solver.generation.streams import check_recipe, drawn
from solver.generation.writing import checked_lines, lines
from solver.runtime.cluster import on_cluster
from solver.runtime.runners import Runner, on_cores


class Command(base.Command):
    help = "Add new no-guess puzzles to the catalogue, or write their records to a file."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("game", metavar="GAME")
        add("size", metavar="WxH")
        add("--mines", type=int, metavar="M")
        add("--grade", choices=GRADES)
        add("--technique", metavar="T", help="one that every puzzle must use")
        add("--pattern", metavar="P", help="one that every puzzle must have")
        add("--count", type=base.positive, required=True, metavar="N")
        add("--seed", type=int, metavar="S", help="default: a new one, which is printed")
        add("--output", metavar="FILE", help="write records, and leave the catalogue alone")
        add("--check", action="store_true", help="run the checker on records for --output too")
        add(
            "--budget",
            type=base.positive,
            default=COMMAND_BUDGET,
            metavar="NODES",
            help="give up after so much work without a new puzzle (default: %(default)s)",
        )
        add("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler's workers")
        base.add_jobs(parser)

    def handle(self, **options: Any) -> None:
        game = game_named(options["game"])
        shape = Shape(Size.parse(options["size"]), options["mines"])
        recipe = Recipe(
            shape, GRADES.get(options["grade"]), options["technique"], options["pattern"]
        )
        check_recipe(game, recipe)
        if options["output"] is None:
            check_unreserved(game, shape.size)
            base.migrate_if_new()
        address = options["scheduler"]
        with on_cores(options["jobs"]) if address is None else on_cluster(address) as runner:
            self.generate(game, recipe, runner, options)

    def generate(
        self, game: Game[Any], recipe: Recipe, runner: Runner, options: dict[str, Any]
    ) -> None:
        count, seed, output = options["count"], options["seed"], options["output"]
        if seed is None:
            seed = secrets.randbelow(10**9)
            self.stderr.write(f"Seed {seed}", str)
        slug = f"{game.slug}/{recipe.shape}"
        if output is None:
            puzzles = drawn(game, recipe, seed, options["budget"], runner)
            added = (1 for _ in added_to_catalogue(game, puzzles, count, runner))
            self.follow(added, slug, count, f"added to {slug}")
        else:
            source = checked_lines if options["check"] else lines
            batches = source(game, recipe, seed, count, options["budget"], runner)
            place = "standard output" if output == "-" else output
            self.follow(self.written(batches, output), slug, count, f"written to {place}")

    def follow(self, steps: Iterable[int], label: str, count: int, where: str) -> None:
        """Take steps of so many puzzles, and tell how many went where, even after a refusal."""
        done = 0
        try:
            with counting(label, count) as advance:
                for puzzles in steps:
                    advance(puzzles)
                    done += puzzles
        except Refusal as refusal:
            raise Refusal(f"{refusal}; {done:,} {where}" if done else refusal) from refusal
        self.stderr.write(f"{done:,} {where}", str)

    def written(self, batches: Iterable[list[bytes]], name: str) -> Iterator[int]:
        """Write a batch of lines at each step, and give its length."""
        if name == "-":
            for batch in batches:
                self.stdout.write(b"".join(batch).decode())
                yield len(batch)
            return
        try:
            yield from _saved(batches, Path(name))
        except BrokenPipeError:
            raise
        except OSError as error:
            raise Refusal(f"{name}: the file cannot be written ({error.strerror})") from error


def _saved(batches: Iterable[list[bytes]], path: Path) -> Iterator[int]:
    """Replace a file with the lines, or with those that come before a refusal, if any do."""
    ending, written = None, False
    with replacing(path) as file:
        try:
            for batch in batches:
                written = True
                file.write(b"".join(batch))
                yield len(batch)
        except Refusal as refusal:
            if not written:
                raise
            ending = refusal
    if ending:
        raise ending
