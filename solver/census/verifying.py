"""Vetting stored puzzles again, to see that each is what it is listed as."""

from dataclasses import dataclass
from typing import Any

from solver.census.taking import is_census
from solver.core.certification import Record, Rejected
from solver.core.limits import COMMAND_BUDGET, OutOfBudget, Refusal
from solver.core.profile import Profile, mask_of, tags_in
from solver.game import Game
from solver.games import GAMES
from solver.generation.recipe import Shape
from solver.generation.vetting import Vetted, vet


@dataclass(frozen=True)
class Listing:
    """A puzzle as a series has it on record."""

    record: Record
    code: int
    """The code of the profile under which it is indexed."""
    difficulty: int
    patterns: int


def audit_each(kind: str, shape: Shape | None, listings: list[Listing]) -> list[str | None]:
    """The fault of each listing of a series, or None where it holds.

    A series that mixes sizes has no shape.
    """
    return [_fault_of(kind, shape, listing) for listing in listings]


def _fault_of(kind: str, shape: Shape | None, listing: Listing) -> str | None:
    if not isinstance(listing.record, dict) or listing.record.get("kind") != kind:
        return f"it is not a {kind} record"
    try:
        vetted = vet(listing.record, COMMAND_BUDGET)
    except Refusal as refusal:
        return str(refusal)
    game, stored = GAMES[kind], Profile.from_code(listing.code)
    puzzle, profile = game.read(vetted.record), vetted.profile
    if shape == Shape(puzzle.size) and is_census(game, shape):
        profile = game.surveyor.listed_profile(puzzle, profile)
    elif shape and (own := game.shape(puzzle)) != shape:
        return f"it belongs in {kind}/{own}"
    if vetted.record != listing.record:
        return "its record is not in the form that the catalogue lists"
    fields = zip(Profile._fields, stored, profile, strict=True)
    if wrong := [name for name, listed, true in fields if listed != true]:
        return f"its stored profile is wrong in: {', '.join(wrong)}"
    if listing.difficulty != vetted.difficulty:
        return f"its stored difficulty is {listing.difficulty}, and should be {vetted.difficulty}"
    if listing.patterns != vetted.patterns:
        wrong_in = _differing(game, listing.patterns, vetted.patterns)
        return f"its stored patterns are wrong in: {wrong_in}"
    return _fault_of_patterns(game, vetted)


def _fault_of_patterns(game: Game[Any], vetted: Vetted) -> str | None:
    """Hold the engine's patterns against those of the game's plain judge."""
    if game.engine.judge_patterns is None:
        return None
    try:
        judged = mask_of(game.engine.judge_patterns(vetted.record, COMMAND_BUDGET), game.patterns)
    except OutOfBudget:
        return "the work budget of the judge of patterns ran out"
    except Rejected as error:
        return f"the judge of patterns rejects its certificate: {error}"
    if judged != vetted.patterns:
        return f"the judge of patterns disagrees on: {_differing(game, judged, vetted.patterns)}"
    return None


def _differing(game: Game[Any], one: int, other: int) -> str:
    return ", ".join(tag.slug for tag in tags_in(one ^ other, game.patterns)) or "unknown bits"
