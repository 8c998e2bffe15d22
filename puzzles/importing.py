"""Bringing in puzzles from files: first judging them, which stores nothing, and then storing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.db import transaction

from puzzles.formats import Credit, Fault, Found
from puzzles.identity import stored_credit
from puzzles.models import Curation, Puzzle, Series
from puzzles.publishing import Publication, publish
from puzzles.stores import CensusStore, fingerprint
from solver.census.taking import check_size
from solver.core.certification import Certification, Record
from solver.core.grid import cell_name
from solver.core.limits import COMMAND_BUDGET, Refusal
from solver.games import game_of
from solver.generation.vetting import NotNoGuess, Vetted, vet

LONGEST_METHOD = 200

Vet = Callable[[Record, int], Vetted]


@dataclass(frozen=True)
class Accepted:
    """A puzzle that may be published, though it may be a duplicate."""

    place: str
    vetted: Vetted
    credit: Credit
    remark: str = ""
    """Which start was chosen, where the file gave none or another."""
    duplicate_of: str | None = None
    """Its address in the catalogue, or else the place where it came earlier."""
    conflict: str = ""
    """Where its credit differs from the one that the puzzle has already, and keeps."""


@dataclass(frozen=True)
class Refused(Fault):
    record: Record | None = None
    """The puzzle, if it could be read."""
    certification: Certification | None = None
    """Where logic stops, or the two solutions, if that is the cause."""


def judge(
    results: Iterable[Found | Fault], budget: int = COMMAND_BUDGET, vet: Vet = vet
) -> Iterator[Accepted | Refused]:
    """A judgement of all that `read_puzzles` yields, in order. The budget is for each puzzle."""
    earlier: dict[str, str] = {}
    credits: dict[str, Credit] = {}
    for result in results:
        if isinstance(result, Fault):
            yield Refused(result.place, result.cause)
            continue
        try:
            yield _accepted(result, budget, earlier, credits, vet)
        except Refusal as refusal:
            certification = refusal.certification if isinstance(refusal, NotNoGuess) else None
            cause = f"{refusal} ({result.assumed})" if result.assumed else str(refusal)
            yield Refused(result.place, cause, result.record, certification)


def _accepted(
    found: Found, budget: int, earlier: dict[str, str], credits: dict[str, Credit], vet: Vet
) -> Accepted:
    _check_lengths(found)
    vetted = vet(found.record, budget)
    game = game_of(vetted.record)
    mark = fingerprint(puzzle := game.read(vetted.record))
    duplicate_of = address_of(vetted) or earlier.get(mark)
    if duplicate_of is None:
        earlier[mark] = found.place
    remark = "; ".join(filter(None, [_remark(found.record, vetted.record), found.assumed]))
    conflict = ""
    if given := found.credit.fields():
        kept = given | credits.get(mark, Credit()).fields() | stored_credit(game, puzzle).fields()
        credits[mark] = Credit(**kept)
        conflict = "; ".join(
            f"its {key} stays {kept[key]!r}, not {text!r}"
            for key, text in given.items()
            if text != kept[key]
        )
    return Accepted(found.place, vetted, found.credit, remark, duplicate_of, conflict)


def _check_lengths(found: Found) -> None:
    texts = found.credit.fields() | {"method": found.record.get("method", "")}
    for name, text in texts.items():
        most = LONGEST_METHOD if name == "method" else getattr(Curation, name).field.max_length
        if len(text) > most:
            raise Refusal(f"its {name} has {len(text):,} characters, over the limit of {most}")


def _remark(given: Record, listed: Record) -> str:
    if given.get("start") == listed.get("start"):
        return ""
    start = cell_name(*listed["start"])
    if "start" in given:
        return f"start moved from {cell_name(*given['start'])} to {start}, its opening's first cell"
    return f"start chosen at {start}"


def address_of(vetted: Vetted) -> str | None:
    """Where the catalogue has a puzzle. Raises Refusal at a reserved size that has no census."""
    game = game_of(vetted.record)
    puzzle = game.read(vetted.record)
    series = Series(kind=game.slug, shape=str(game.shape(puzzle)))
    if not series.is_census:
        row = (
            Puzzle.objects.filter(fingerprint=fingerprint(puzzle)).select_related("series").first()
        )
        return row.address if row else None
    check_size(puzzle.size, game)
    number = CensusStore(series).number_of(puzzle)
    return f"{series.slug}/{number}" if number else None


def store(puzzles: Sequence[tuple[Vetted, Credit]], theme: str = "") -> list[Publication]:
    """Publish puzzles with their credit, all or none: keep a batch to a few thousand.

    Given a theme, new ones are published as pictures.
    """
    with transaction.atomic():
        publications = publish([vetted for vetted, _ in puzzles], as_pictures=bool(theme))
        for (_, credit), publication in zip(puzzles, publications, strict=True):
            if fields := curation_fields(publication.series, credit, theme):
                _add_credit(publication, fields)
    return publications


def curation_fields(series: Series, credit: Credit, theme: str) -> dict[str, str]:
    """What a puzzle's curation holds of its credit. A picture's title is kept secret."""
    fields = credit.fields()
    if series.is_pictures:
        title = fields.pop("title", "")
        fields |= {"secret_title": title, "theme": theme}
    return fields


def _add_credit(publication: Publication, fields: dict[str, str]) -> None:
    """Give a published puzzle the credit of its file.

    Only blanks are filled, so what a curator or an earlier import wrote stays.
    """
    curation, _ = Curation.objects.select_for_update().get_or_create(
        series=publication.series, number=publication.number, defaults=fields
    )
    if missing := {name: text for name, text in fields.items() if not getattr(curation, name)}:
        Curation.objects.filter(pk=curation.pk).update(**missing)
