import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandParser

from gallery.editing.calibration.reports import Report, reports_on
from gallery.editing.calibration.trends import Trend
from gallery.editing.calibration.tries import LATEST
from puzzles.catalogue import series_at
from puzzles.management import base
from puzzles.models import Series
from solver.core.certification import Record
from solver.core.limits import Refusal

MOST_READ = 10**9


class Command(base.Command):
    help = "Compare the difficulty with the solve rates and times of this site's first tries."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("series", metavar="SERIES", nargs="?", help="default: every series")
        add(
            "--latest",
            type=base.positive,
            default=LATEST,
            metavar="N",
            help="read so many first tries (default: %(default)s)",
        )
        add("--json", action="store_true", help="print one JSON line a series")

    def handle(self, **options: Any) -> None:
        base.migrate_if_new()
        slug = options["series"]
        chosen = Series.objects.in_order() if slug is None else [series_at(slug)]
        if not chosen:
            raise Refusal("the catalogue is empty: run `stock` first")
        for report in reports_on(chosen, min(options["latest"], MOST_READ)):
            lines = [json.dumps(_record(report))] if options["json"] else _lines(report)
            self.stdout.write("\n".join(lines))


def _lines(report: Report) -> Iterator[str]:
    yield f"{report.series.slug}: first tries {report.tries:,}, players {report.players:,}"
    yield from (f"  {finding}" for finding in report.findings)
    if not report.tries:
        return
    yield f"  {'difficulty':<12}{'tries':>8}{'solved':>9}{'median':>10}"
    for band in report.bands:
        span, figures = f"{band.low}-{band.high}", band.figures
        yield f"  {span:<12}{figures.tries:>8,}{figures.rate:>9}{figures.time:>10}"
    yield f"  {report.outlier_finding}"
    for each in report.outliers:
        yield (
            f"  {report.series.slug}/{each.number}, difficulty {each.difficulty}: {each.verdict}; "
            f"{each.own.tries:,} tries, solved {each.own.rate} against {each.alike.rate}, "
            f"median {each.own.time} against {each.alike.time}"
        )


def _record(report: Report) -> Record:
    def trend(found: Trend | None) -> Record | None:
        return found._asdict() | {"verdict": found.verdict} if found else None

    return {
        "series": report.series.slug,
        "tries": report.tries,
        "players": report.players,
        "failures": trend(report.failures),
        "times": trend(report.times),
        "bands": [
            {"low": band.low, "high": band.high, **asdict(band.figures)} for band in report.bands
        ],
        "compared": report.compared,
        "outliers": list(map(asdict, report.outliers)),
    }
