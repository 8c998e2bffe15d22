from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.http import QueryDict

from puzzles.atomic_files import replacing
from puzzles.catalogue import Shelf, series_at
from puzzles.export.compression import packed
from puzzles.export.dialects import DIALECTS
from puzzles.export.lines import Export
from puzzles.forms import FilterForm, complaint
from puzzles.management import base
from puzzles.models import Series
from puzzles.progress_bar import progress_bar
from solver.games import GAMES
from solver.limits import Refusal

FILTERS = {
    "grade": "any of these grades",
    "technique": "all of these techniques",
    "trait": "all of these traits",
    "without": "none of these techniques and traits",
    "pattern": "all of these patterns",
    "without_pattern": "none of these patterns",
    "symmetry": "any of these symmetries",
}
MARKS = {game.marks.slug: game.marks.idea for game in GAMES.values()}


class Command(base.Command):
    help = "Write the puzzles of a series, with their answers, as JSON Lines or CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("series", metavar="SERIES", help="such as minesweeper/5x5")
        add("--output", "-o", metavar="FILE", default="-", help="default: standard output")
        add("--format", choices=DIALECTS, help="default: csv for a .csv file, or else jsonl")
        add("--gzip", action="store_true", help="implied by a .gz file")
        add("--certificates", action="store_true", help="add each puzzle's proof (much slower)")
        add("--limit", type=base.positive, metavar="N", help="stop after N puzzles")
        add = parser.add_argument_group("the gallery's filters").add_argument
        for name, meaning in FILTERS.items():
            flag = f"--{name.replace('_', '-')}"
            add(flag, action="append", help=f"{meaning} (repeat it, or use commas)")
        for name, meaning in MARKS.items():
            add(f"--{name}", metavar="N", help=meaning)
        add("--difficulty", metavar="LOW-HIGH", help="within this range of 1-100")
        add("--sort", help="number (the default), hardest, difficulty, or --sort=-difficulty")

    def handle(self, **options: Any) -> None:
        base.migrate_if_new()
        series = series_at(options["series"])
        form, shelf, output = _filter_form(series, options), Shelf(series), str(options["output"])
        selection = shelf.select(form.filters, order=form.order)
        name = output.lower()
        implied = "csv" if name.endswith((".csv", ".csv.gz")) else "jsonl"
        dialect = DIALECTS[options["format"] or implied]
        gzipped = options["gzip"] or name.endswith(".gz")
        if gzipped and output == "-" and self.stdout.isatty():
            raise Refusal("gzip is not for a terminal: redirect it, or give --output")
        export = Export(shelf, dialect, certificates=options["certificates"])
        with progress_bar(series.slug) as progress:
            texts = export.texts(selection, progress, options["limit"])
            self._write(packed(texts, gzipped=gzipped), output)

    def _write(self, chunks: Iterable[bytes], output: str) -> None:
        try:
            if output != "-":
                with replacing(Path(output)) as file:
                    file.writelines(chunks)
            elif binary := getattr(self.stdout, "buffer", None):
                binary.writelines(chunks)
                binary.flush()
            else:
                for chunk in chunks:
                    self.stdout.write(chunk.decode(), ending="")
        except BrokenPipeError:
            raise
        except OSError as error:
            place = "standard output" if output == "-" else output
            raise Refusal(f"{place}: cannot be written ({error.strerror})") from error


def _filter_form(series: Series, options: dict[str, Any]) -> FilterForm:
    query = QueryDict(mutable=True)
    for name in FILTERS:
        query.setlist(name, ",".join(options[name] or []).split(","))
    query.update(
        {
            name: str(options[name])
            for name in [*MARKS, "difficulty", "sort"]
            if options[name] is not None
        }
    )
    form = FilterForm(series, query)
    if foreign := query.keys() - form.fields.keys():
        raise Refusal(f"--{min(foreign)} does not apply to {series.slug}")
    if not form.is_valid():
        raise Refusal(complaint(form))
    return form
