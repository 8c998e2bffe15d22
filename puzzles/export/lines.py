"""The lines of an export, by a plain path for any puzzle and a bulk path for a census."""

from collections.abc import Iterable, Iterator

from puzzles.catalogue import Entry, Shelf
from puzzles.export.bulk import BulkWriter
from puzzles.export.dialects import Dialect
from puzzles.export.fields import TYPES, catalogue_fields, profile_fields
from puzzles.export.runs import Runs, batches
from puzzles.export.writing import STEP_TYPE, LineWriter, Listing
from puzzles.formats.record_tables import TEXT_KEYS
from puzzles.index.kernels import Numbers
from solver.census.survey import Progress
from solver.core.profile import Profile
from solver.generation.vetting import measured
from solver.runtime.runners import Runner, here

BULK_BATCH = 8192
PLAIN_BATCH = 100
PROOF_CELLS = 2500
"""The cells of one task's puzzles, when they get proofs. A large board's steps fill a megabyte."""


class Export:
    """The lines of one series in one dialect. `run` says where proofs are worked out."""

    def __init__(
        self,
        shelf: Shelf,
        dialect: Dialect,
        *,
        certificates: bool = False,
        steps: bool = False,
        run: Runner = here,
    ) -> None:
        self._shelf, self._dialect, self._run = shelf, dialect, run
        self._has_proofs = certificates or steps
        series, game = shelf.series, shelf.series.game
        profile = profile_fields(series, Profile.from_code(0))
        self.columns = ["series", "number", "kind", "width", "height", *game.exporting.lists]
        self.columns += [*profile, *TEXT_KEYS] + ["certificate"] * certificates
        # Columns that were added since the first release come last.
        self.columns += [*measured(game, 0, 0), "family", "split", "view"]
        self.columns += ["theme"] * series.is_pictures + ["steps"] * steps
        self.types: dict[str, object] = {key: int for key in profile if type(profile[key]) is int}
        self.types |= {**TYPES, "steps": [STEP_TYPE], **game.exporting.types}
        self._writer = LineWriter(series.kind, dialect, self.columns)

    def texts(self, selection: Runs, progress: Progress, limit: int | None = None) -> Iterator[str]:
        """The whole file, a batch of lines at a time."""
        yield self._dialect.header(self.columns)
        if self._has_proofs:
            length = max(1, min(PROOF_CELLS // self._shelf.series.form.size.area, PLAIN_BATCH))
            yield from self._plain(self._run, batches(selection, length, progress, limit))
        elif BulkWriter.suits(self._shelf):
            bulk = BulkWriter(self._shelf, self._dialect, self.line)
            yield from map(bulk.lines, batches(selection, BULK_BATCH, progress, limit))
        else:
            yield from self._plain(here, batches(selection, PLAIN_BATCH, progress, limit))

    def line(self, entry: Entry) -> str:
        """One puzzle's line, or nothing if it is hidden."""
        return self._writer(_listings([entry]))

    def _plain(self, run: Runner, parts: Iterable[Numbers]) -> Iterator[str]:
        return run(self._writer, (_listings(self._shelf.entries(part.tolist())) for part in parts))


def _listings(entries: Iterable[Entry]) -> list[Listing]:
    # A long export outlasts the selection that it began with, so one may have been hidden since.
    visible = (entry for entry in entries if not entry.hidden)
    return [(entry.puzzle, catalogue_fields(entry, revealed=True)) for entry in visible]
