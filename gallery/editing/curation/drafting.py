"""Making drafts from files, the generator or a drawing, and publishing them."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, BinaryIO

from django.db import transaction
from django.db.models import ProtectedError

from gallery.editing.curation.editor_verdict import Judgement
from gallery.editing.curation.models import Draft
from gallery.site.errors import Problem
from gallery.site.solver_pool import in_pool
from puzzles import importing
from puzzles.catalogue import find_series
from puzzles.formats import Credit, Fault, Found, read_puzzles
from puzzles.formats.streams import whole
from puzzles.identity import curation_of
from puzzles.models import Curation
from solver.core.certification import Certification, Record
from solver.core.limits import WEB_BUDGET, Refusal
from solver.core.records import size_of
from solver.game import Game
from solver.games import game_of
from solver.generation.recipe import Recipe
from solver.generation.streams import drawn
from solver.generation.vetting import Vetted, vet

MOST_PUZZLES = 200
MOST_GENERATED = 50
MOST_SECONDS = 10


class Allowance:
    """The work that one request may do. Ask between puzzles: each has its own budget as well."""

    def __init__(self) -> None:
        self._end = time.monotonic() + MOST_SECONDS

    @property
    def is_spent(self) -> bool:
        return time.monotonic() >= self._end

    def __str__(self) -> str:
        return f"the limit of {MOST_SECONDS} seconds of work a request"


@dataclass(frozen=True)
class Receipt:
    """What became of one puzzle: it has a draft, or an address, or else it was refused."""

    place: str
    draft: Draft | None = None
    added: bool = False
    address: str | None = None
    remark: str = ""
    record: Record | None = None
    certification: Certification | None = None

    @property
    def is_refusal(self) -> bool:
        return self.draft is None and self.address is None

    @property
    def judgement(self) -> Judgement | None:
        """The puzzle to show beside it, if it could be read whole."""
        if self.record is None:
            return None
        game = game_of(self.record)
        try:
            puzzle = game.read(self.record)
        except Refusal:
            return None
        return Judgement(game, puzzle, certification=self.certification)


@dataclass(frozen=True)
class Upload:
    name: str
    stream: BinaryIO
    game: str | None = None
    """The game of a bare grid, if it is not to be guessed."""


def pooled(function: Callable[..., Any], *args: Any) -> Any:
    """Like `in_pool`, but a busy pool refuses one puzzle and not the whole batch."""
    try:
        return in_pool(function, *args)
    except Problem as problem:
        raise Refusal("the solver is busy, so try again in a minute") from problem


def from_files(uploads: Iterable[Upload]) -> list[Receipt]:
    return _receipts(found for upload in uploads for found in _read(upload))


def from_recipe(game: Game[Any], recipe: Recipe, seed: int, count: int) -> list[Receipt]:
    def results() -> Iterator[Found | Fault]:
        puzzles = drawn(
            game, recipe, seed, WEB_BUDGET, lambda f, seeds: map(partial(pooled, f), seeds)
        )
        try:
            for number, puzzle in zip(range(1, count + 1), puzzles, strict=False):
                yield Found(puzzle.record, Credit(), f"seed {seed}, puzzle {number}")
        except Refusal as refusal:
            yield Fault(f"seed {seed}", str(refusal))

    return _receipts(results())


def from_drawing(record: Record, credit: Credit, source: str) -> Receipt:
    return _receipts([Found(record, credit, source)])[0]


def is_odd_picture(draft: Draft) -> bool:
    """Whether a draft was drawn, and would be the only puzzle in a series of its size."""
    is_generated = "method" in draft.record and not draft.curation.title
    return not (is_generated or find_series(f"{draft.kind}/{draft.shape}"))


@transaction.atomic
def discard(draft: Draft) -> None:
    """Delete a draft, and its curation too unless the catalogue or a daily has the puzzle."""
    draft.delete()
    with suppress(ProtectedError):
        Curation.objects.filter(pk=draft.curation_id, series=None).delete()


def _read(upload: Upload) -> Iterator[Found | Fault]:
    """The puzzles in an upload.

    Commands read gzipped records of any length. Here the limit holds for what unpacks too.
    """
    try:
        whole(upload.stream)
    except Refusal as refusal:
        yield Fault(upload.name, str(refusal))
    else:
        upload.stream.seek(0)
        yield from read_puzzles(upload.stream, upload.name, upload.game)


def _receipts(results: Iterable[Found | Fault]) -> list[Receipt]:
    judged = importing.judge(_rationed(results), WEB_BUDGET, partial(pooled, vet))
    return [_receipt(result) for result in judged]


def _rationed(results: Iterable[Found | Fault]) -> Iterator[Found | Fault]:
    allowance = Allowance()
    for count, result in enumerate(results):
        if count == MOST_PUZZLES or allowance.is_spent:
            limit = allowance if count < MOST_PUZZLES else f"the limit of {count} puzzles a request"
            yield Fault(result.place, f"this and all after it were left out, at {limit}")
            return
        yield _unless_reserved(result) if isinstance(result, Found) else result


def _unless_reserved(found: Found) -> Found | Fault:
    """Pass on a puzzle, or refuse one whose census is not there.

    Looking up a small puzzle would build its census, which is no work for a web request.
    """
    game, size = game_of(found.record), size_of(found.record)
    if size.is_reserved and not find_series(f"{game.slug}/{size}"):
        return Fault(found.place, f"only a census may hold {size} puzzles, and this site has none")
    return found


def _receipt(result: importing.Accepted | importing.Refused) -> Receipt:
    if isinstance(result, importing.Refused):
        evidence = result.certification
        return Receipt(
            result.place, remark=result.cause, record=result.record, certification=evidence
        )
    if address := result.duplicate_of and importing.address_of(result.vetted):
        return Receipt(
            result.place, address=address, remark=result.conflict, record=result.vetted.record
        )
    draft, added = _draft(result.vetted, result.credit, result.place)
    remark = "; ".join(filter(None, [result.remark, result.conflict]))
    return Receipt(result.place, draft, added, remark=remark, record=draft.record)


@transaction.atomic
def _draft(vetted: Vetted, credit: Credit, source: str) -> tuple[Draft, bool]:
    game = game_of(vetted.record)
    puzzle = game.read(vetted.record)
    fields = {
        "kind": game.slug,
        "shape": str(game.shape(puzzle)),
        "record": vetted.record,
        "code": vetted.profile.code,
        "source": source[-300:],
    }
    curation, _ = curation_of(game, puzzle)
    draft, added = Draft.objects.get_or_create(curation=curation, defaults=fields)
    if added:
        # A past daily has its credit already, so only blanks are filled.
        for name, text in credit.fields().items():
            setattr(curation, name, getattr(curation, name) or text)
        curation.save(update_fields=list(credit.fields()))
    return draft, added
