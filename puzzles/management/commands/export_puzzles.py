import shlex
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.http import QueryDict

from puzzles.atomic_files import filling, replacing
from puzzles.catalogue import Shelf, series_at
from puzzles.export import card
from puzzles.export.choosing import Choice, chosen
from puzzles.export.files import FORMATS, PARQUET, FileFormat
from puzzles.export.lines import Export
from puzzles.export.runs import Runs
from puzzles.export.sampling import BALANCES, Sample
from puzzles.forms import FilterForm, complaint
from puzzles.index.selection import Selection
from puzzles.management import base
from puzzles.models import Series
from puzzles.progress_bar import progress_bar
from solver.core.families import SPLITS
from solver.core.limits import Refusal
from solver.games import GAMES
from solver.runtime.runners import on_cores

FILTERS = {
    "grade": "any of these grades",
    "technique": "all of these techniques",
    "trait": "all of these traits",
    "without": "none of these techniques and traits",
    "pattern": "all of these patterns",
    "without_pattern": "none of these patterns",
    "symmetry": "any of these symmetries",
    "theme": "pictures of any of these themes",
    "size": "pictures of any of these sizes",
}
MARKS = {game.marks.slug: game.marks.idea for game in GAMES.values()}
CHOICES = ("distinct", "split", "balanced", "seed", "limit")


class Command(base.Command):
    help = "Write the puzzles of a series, with their answers, as JSON Lines, CSV or Parquet."
    shelf: Shelf
    selection: Selection
    """What passes the filters. Each file is chosen from it."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("series", metavar="SERIES", help="such as minesweeper/5x5")
        add = parser.add_mutually_exclusive_group().add_argument
        add("--output", "-o", metavar="FILE", default="-", help="default: standard output")
        add("--folder", metavar="DIR", help="write a file for each split, and a dataset card")
        add = parser.add_argument
        add("--format", choices=FORMATS, help="default: by the file's name; parquet in a folder")
        add("--gzip", action="store_true", help="implied by a .gz file")
        add("--certificates", action="store_true", help="add each puzzle's proof (much slower)")
        add("--steps", action="store_true", help="add each step in words, with its view (slower)")
        base.add_jobs(parser)
        add = parser.add_argument_group("splits and samples").add_argument
        add("--split", choices=SPLITS, help="only the families of this split")
        add("--distinct", action="store_true", help="only the first puzzle of each family")
        add(
            "--balanced",
            nargs="?",
            choices=BALANCES,
            const=BALANCES[0],
            help="a sample with as many of each grade, or of each ten points of difficulty",
        )
        add("--seed", type=int, metavar="S", help="draw a sample with this seed (default: 0)")
        add("--limit", type=base.positive, metavar="N", help="stop after N, or sample N")
        add = parser.add_argument_group("the gallery's filters").add_argument
        for name, meaning in FILTERS.items():
            flag = f"--{name.replace('_', '-')}"
            add(flag, action="append", help=f"{meaning} (repeat it, or use commas)")
        for name, meaning in MARKS.items():
            add(f"--{name}", metavar="N", help=meaning)
        add("--difficulty", metavar="LOW-HIGH", help="within this range of 1-100")
        add("--sort", help="number (the default), hardest, difficulty, or --sort=-difficulty")

    def handle(self, **options: Any) -> None:
        choice, file_format = _choice(options), self._file_format(options)
        base.migrate_if_new()
        series = series_at(options["series"])
        form, self.shelf = _filter_form(series, options), Shelf(series)
        self.selection = self.shelf.select(form.filters, order=form.order)
        proofs = {name: options[name] for name in ("certificates", "steps")}
        with on_cores(options["jobs"] if any(proofs.values()) else 1) as run:
            export = Export(self.shelf, file_format.dialect, run=run, **proofs)
            if options["folder"] is None:
                with self._chosen(choice) as numbers:
                    self._export(export, file_format, numbers, choice, str(options["output"]))
            else:
                self._export_folder(export, file_format, choice, options)

    def _file_format(self, options: dict[str, Any]) -> FileFormat:
        slug, gzipped, output = options["format"], options["gzip"], str(options["output"])
        if options["folder"] is not None:
            return FileFormat(slug or PARQUET, gzipped)
        file_format = FileFormat.for_file(output, slug, gzipped=gzipped)
        if output == "-" and not file_format.is_text and self.stdout.isatty():
            name = "gzip" if file_format.gzipped else "Parquet"
            raise Refusal(f"{name} is not for a terminal: redirect it, or give --output")
        return file_format

    @contextmanager
    def _chosen(self, choice: Choice) -> Iterator[Runs]:
        if not choice.narrows:
            yield self.selection
            return
        with ExitStack() as stack:
            with progress_bar(f"Choosing {choice.split or 'puzzles'}") as progress:
                numbers = stack.enter_context(chosen(self.shelf, self.selection, choice, progress))
            if choice.balanced and numbers.sample:
                within = f" in {choice.split}" if choice.split else ""
                self.stderr.write(_summary(numbers.sample) + within, str)
            yield numbers

    def _export(
        self, export: Export, file_format: FileFormat, numbers: Runs, choice: Choice, output: str
    ) -> None:
        with progress_bar(self.shelf.series.slug) as progress:
            self._write(
                file_format.chunks(export, export.texts(numbers, progress, choice.limit)), output
            )

    def _export_folder(
        self, export: Export, file_format: FileFormat, choice: Choice, options: dict[str, Any]
    ) -> None:
        parts = []
        with filling(Path(options["folder"])) as folder:
            for split in [choice.split] if choice.split else SPLITS:
                with self._chosen(replace(choice, split=split)) as numbers:
                    # `datasets` refuses a folder that lists an empty split.
                    if len(numbers):
                        parts.append(
                            part := card.Part(
                                split, f"{split}.{file_format.extension}", len(numbers)
                            )
                        )
                        self._export(export, file_format, numbers, choice, str(folder / part.path))
            if not parts:
                raise Refusal("no puzzle passes the filters, so there is no folder to write")
            text = card.card(self.shelf.series, parts, export.columns, _command_line(options))
            self._write([text.encode()], str(folder / card.NAME))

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


def _choice(options: dict[str, Any]) -> Choice:
    choice = Choice(**{name: options[name] for name in CHOICES})
    if choice.is_sample and not (choice.balanced or choice.limit):
        raise Refusal("--seed draws a sample: give --limit or --balanced too")
    return choice


def _summary(sample: Sample) -> str:
    shares = ", ".join(f"{name}: {share:,}" for name, share in sample.shares.items())
    return (
        shares if sample.is_even else f"{shares} (uneven, as the smaller shares are all there is)"
    )


def _command_line(options: dict[str, Any]) -> str:
    """The command that writes the same folder, wherever it is put."""
    words = ["foothold", "export_puzzles", options["series"]]
    names = [*FILTERS, *MARKS, "difficulty", "sort", *CHOICES]
    for name in [*names, "certificates", "steps", "format", "gzip"]:
        flag, value = f"--{name.replace('_', '-')}", options[name]
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            words.append(f"{flag}={','.join(value) if isinstance(value, list) else value}")
    return shlex.join([*words, "--folder", "DIR"])


def _filter_form(series: Series, options: dict[str, Any]) -> FilterForm:
    query = QueryDict(mutable=True)
    for name in FILTERS:
        if options[name]:
            query.setlist(name, ",".join(options[name]).split(","))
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
