from collections import Counter
from typing import Any

from django.core.management.base import CommandParser

from puzzles.catalogue import picture_series
from puzzles.formats.results import one_line
from puzzles.importing import Accepted, Refused, judge, store
from puzzles.management import base, files
from puzzles.models import PICTURES, Theme
from solver.games import game_of
from solver.runtime.batches import batched

STORED_AT_ONCE = 2000


class Command(files.PuzzlesCommand):
    help = "Add the no-guess puzzles of some files to the catalogue, with their credit."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--dry-run", action="store_true", help="report, and store nothing")
        parser.add_argument(
            "--pictures",
            choices=Theme.values,
            metavar="THEME",
            help=f"add them to the pictures, whatever their size: {', '.join(Theme.values)}",
        )

    def handle(self, **options: Any) -> None:
        base.migrate_if_new()
        self.totals, self.theme = Counter[str](), options["pictures"] or ""
        for batch in batched(map(self.placed, judge(self.puzzles_in(options))), STORED_AT_ONCE):
            accepted = [each for each in batch if isinstance(each, Accepted)]
            for each in batch:
                if isinstance(each, Refused):
                    self.totals["refused"] += 1
                    self.stderr.write(str(each))
            if options["dry_run"]:
                self.foretell(accepted)
            else:
                self.add(accepted)
        counts = (f"{self.totals[kind]:,} {kind}" for kind in ("added", "duplicate", "refused"))
        caveat = " (a dry run: nothing was stored)" if options["dry_run"] else ""
        self.stdout.write(", ".join(counts) + caveat)
        if self.totals["refused"]:
            raise SystemExit(1)

    def placed(self, result: Accepted | Refused) -> Accepted | Refused:
        """Refuse a picture for a game that has no series of them."""
        if self.theme and isinstance(result, Accepted):
            game = game_of(result.vetted.record)
            if not picture_series(game):
                return Refused(result.place, f"the catalogue has no {game.slug}/{PICTURES}")
        return result

    def foretell(self, puzzles: list[Accepted]) -> None:
        for each in puzzles:
            if each.duplicate_of:
                self.report(each, "duplicate", f"duplicate of {each.duplicate_of}")
            else:
                self.report(each, "added", "would be added")

    def add(self, puzzles: list[Accepted]) -> None:
        publications = store([(each.vetted, each.credit) for each in puzzles], self.theme)
        for each, publication in zip(puzzles, publications, strict=True):
            if publication.added:
                self.report(each, "added", f"added as {publication.address}")
            else:
                self.report(each, "duplicate", f"duplicate of {publication.address}")

    def report(self, puzzle: Accepted, kind: str, outcome: str) -> None:
        self.totals[kind] += 1
        remark = "".join(f" ({text})" for text in (puzzle.remark, puzzle.conflict) if text)
        self.stdout.write(one_line(f"{puzzle.place}: {outcome}{remark}"))
