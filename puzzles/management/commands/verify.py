from typing import Any

from django.core.management.base import CommandParser

from puzzles.catalogue import series_at
from puzzles.management import base
from puzzles.models import Series
from puzzles.progress_bar import counted
from puzzles.verifying import check_storage, faults_in, sample_of
from solver.core.limits import Refusal
from solver.runtime.runners import Runner, on_cores


class Command(base.Command):
    help = "Run the checker over catalogue puzzles, and compare what they are indexed by."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("series", metavar="SERIES", nargs="?", help="default: every series")
        parser.add_argument(
            "--sample", type=base.positive, metavar="N", help="so many of each, at random"
        )
        base.add_jobs(parser)

    def handle(self, **options: Any) -> None:
        base.migrate_if_new()
        slug = options["series"]
        chosen = Series.objects.in_order() if slug is None else [series_at(slug)]
        if not chosen:
            raise Refusal("the catalogue is empty: run `stock` first")
        with on_cores(options["jobs"]) as runner:
            sound = [self.verify(series, options["sample"], runner) for series in chosen]
        if not all(sound):
            raise SystemExit(1)

    def verify(self, series: Series, sample: int | None, runner: Runner) -> bool:
        try:
            check_storage(series)
        except Refusal as refusal:
            self.stdout.write(f"{series.slug}: {refusal}")
            return False
        numbers, failed = sample_of(series, sample), 0
        faults = counted(faults_in(series, numbers, runner), series.slug, len(numbers))
        for number, fault in zip(numbers, faults, strict=True):
            if fault:
                failed += 1
                self.stdout.write(f"{series.slug}/{number}: {fault}")
        self.stdout.write(f"{series.slug}: {len(numbers):,} checked, {failed:,} failed")
        return not failed
